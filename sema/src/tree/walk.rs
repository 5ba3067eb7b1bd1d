//! The children of each node, for analyses that treat most nodes alike.

use amdcc_builtins::{Builtin, Custom, Effect, Lowering, Special};

use super::{Callee, Conversion, ExprId, ExprKind, FunctionFlags, Label, StmtId, StmtKind, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Expr(ExprId),
    Stmt(StmtId),
}

impl Node {
    pub(crate) fn expr(self) -> Option<ExprId> {
        match self {
            Node::Expr(expr) => Some(expr),
            Node::Stmt(_) => None,
        }
    }
}

impl Unit {
    /// Calls `visit` with each child of `node`, in source order.
    pub(crate) fn for_each_child(&self, node: Node, mut visit: impl FnMut(Node)) {
        match node {
            Node::Expr(expr) => self.for_each_operand(expr, &mut visit),
            Node::Stmt(stmt) => self.for_each_part(stmt, &mut visit),
        }
    }

    /// Whether `test` holds for `node` or anything inside it.
    pub fn any_within(&self, node: Node, test: &impl Fn(Node) -> bool) -> bool {
        let mut found = test(node);
        self.for_each_child(node, |child| found = found || self.any_within(child, test));
        found
    }

    /// `node` and everything inside it, last child first.
    pub(crate) fn descendants(&self, node: Node) -> impl Iterator<Item = Node> {
        let mut pending = Vec::new();
        std::iter::successors(Some(node), move |&node| {
            self.for_each_child(node, |child| pending.push(child));
            pending.pop()
        })
    }

    /// Whether evaluating `expr` may do more than give a value.
    pub fn has_side_effects(&self, expr: ExprId) -> bool {
        self.any_within(Node::Expr(expr), &|node| {
            let Node::Expr(expr) = node else { return true };
            match self.exprs[expr].kind {
                ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::VaArg(_) => true,
                ExprKind::Convert(Conversion::Load, place) => self.exprs[place].ty.is_volatile(),
                ExprKind::Call(Callee::Function(function), _) => !self.functions[function]
                    .flags
                    .intersects(FunctionFlags::CONST | FunctionFlags::PURE),
                ExprKind::Call(Callee::Builtin(builtin), _) => !only_gives_a_value(builtin),
                ExprKind::Call(Callee::Pointer(_), _) => true,
                _ => false,
            }
        })
    }

    /// Whether a jump from outside could enter `stmt`, so that it is live even on a dead branch.
    pub fn contains_label(&self, stmt: StmtId) -> bool {
        let is_named = |node| self.label_at(node).is_some_and(|label| label.name.is_some());
        self.has_outer_case(Node::Stmt(stmt)) || self.any_within(Node::Stmt(stmt), &is_named)
    }

    /// The cases inside a switch are its own.
    fn has_outer_case(&self, node: Node) -> bool {
        let mut found = self.label_at(node).is_some();
        if matches!(node, Node::Stmt(stmt) if !matches!(self.stmts[stmt].kind, StmtKind::Switch(_)))
        {
            self.for_each_child(node, |child| found = found || self.has_outer_case(child));
        }
        found
    }

    fn label_at(&self, node: Node) -> Option<&Label> {
        let Node::Stmt(stmt) = node else { return None };
        match self.stmts[stmt].kind {
            StmtKind::Label(label, _) => Some(&self.labels[label]),
            _ => None,
        }
    }

    fn for_each_operand(&self, expr: ExprId, visit: &mut impl FnMut(Node)) {
        use ExprKind::*;
        let mut each = |operands: &[ExprId]| operands.iter().for_each(|&id| visit(Node::Expr(id)));
        match self.exprs[expr].kind {
            Integer(_)
            | Float(_)
            | Zero
            | String(_)
            | Variable(_)
            | Function(_)
            | BlockKernel(_)
            | Evaluated(_)
            | SizeOfVariableArray(_) => {}
            CompoundLiteral(variable) => each(self.variables[variable].initializer.as_slice()),
            Dereference(a)
            | Member(a, _)
            | Swizzle(a, _)
            | Convert(_, a)
            | AddressOf(a)
            | Negate(a)
            | Complement(a)
            | Not(a)
            | VaArg(a) => each(&[a]),
            Element { pointer: a, index: b }
            | Lane { vector: a, index: b }
            | Arithmetic(_, a, b)
            | Compare(_, a, b)
            | Logical(_, a, b)
            | PointerOffset { pointer: a, index: b, .. }
            | PointerDifference(a, b)
            | Comma(a, b)
            | Assign { target: a, value: b }
            | Bind { bound: a, body: b } => each(&[a, b]),
            Shuffle(ref shuffle) => each(&shuffle.vectors),
            Conditional { condition: a, then: b, otherwise: c }
            | Select { mask: a, then: b, otherwise: c }
            | Update { target: a, operand: b, value: c, .. } => each(&[a, b, c]),
            Call(callee, ref arguments) => {
                if let Callee::Pointer(pointer) = callee {
                    each(&[pointer]);
                }
                each(arguments);
            }
            Aggregate(ref aggregate) => {
                each(aggregate.base.as_slice());
                aggregate.parts.iter().for_each(|&(_, part)| each(&[part]));
            }
            VectorParts(ref parts) => each(parts),
            Statements { block, result } => {
                [Some(Node::Stmt(block)), result.map(Node::Expr)]
                    .into_iter()
                    .flatten()
                    .for_each(visit);
            }
        }
    }

    fn for_each_part(&self, stmt: StmtId, visit: &mut impl FnMut(Node)) {
        let expr = |id: Option<ExprId>| id.map(Node::Expr);
        let inner = |id| Some(Node::Stmt(id));
        let parts = match self.stmts[stmt].kind {
            StmtKind::Empty | StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => return,
            StmtKind::Block(super::Block { ref stmts, .. }) | StmtKind::Sequence(ref stmts) => {
                return stmts.iter().for_each(|&id| visit(Node::Stmt(id)));
            }
            StmtKind::Assembly(id) => {
                let operands =
                    self.assemblies[id].outputs.iter().chain(&self.assemblies[id].inputs);
                return operands.for_each(|operand| visit(Node::Expr(operand.expr)));
            }
            StmtKind::Declare(id) => {
                [expr(self.variables[id].initializer), expr(self.variables[id].cleanup), None]
            }
            StmtKind::Expr(value) => [expr(Some(value)), None, None],
            StmtKind::Return(value) => [expr(value), None, None],
            StmtKind::If { condition, then, otherwise } => {
                [expr(Some(condition)), inner(then), otherwise.and_then(inner)]
            }
            StmtKind::Loop(repeat) => {
                [expr(repeat.condition), expr(repeat.step), inner(repeat.body)]
            }
            StmtKind::Switch(ref switch) => [expr(Some(switch.value)), inner(switch.body), None],
            StmtKind::Label(_, body) => [inner(body), None, None],
        };
        parts.into_iter().flatten().for_each(visit);
    }
}

fn only_gives_a_value(builtin: Builtin) -> bool {
    use Effect::{GroupId, GroupSize, LocalId, WaveSize};
    builtin.fold().is_some()
        || matches!(builtin.effect(), Some(LocalId(_) | GroupId(_) | GroupSize(_) | WaveSize))
        || matches!(
            builtin.lowering(),
            Lowering::Custom(Custom::Lanewise(_)) | Lowering::Special(Special::Elementwise(_))
        )
}
