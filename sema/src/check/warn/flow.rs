//! Follows control through a function, to find reads of variables that have no value yet, and a
//! path that reaches the end of a function with a result.
//!
//! One pass in source order is enough, because it gives up early: a variable counts as set from any
//! mention that is not a read, throughout a loop that has such a mention, and after a label.

use amdcc_diagnostics::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::check::{Checker, messages};
use crate::tree::{
    Callee, Conversion, ExprId, ExprKind, FunctionFlags, FunctionId, LogicalOp, Loop, LoopTest,
    Node, StmtId, StmtKind, Switch, Unit, VariableId,
};
use crate::types::{Record, Type, TypeId};

/// More variables without a value at one point are not followed, to keep the time linear.
const MOST_UNSET: usize = 256;

/// The variables that have no value at a point, or `None` if control cannot get there.
type State = Option<Vec<Unset>>;

#[derive(Clone, Copy)]
struct Unset {
    variable: VariableId,
    /// A branch that left the variable unset, if others set it. The next branch may test for that,
    /// so this counts only until then.
    only_if: Option<Branch>,
}

#[derive(Clone, Copy)]
struct Branch {
    condition: Span,
    outcome: bool,
}

struct Flow<'a> {
    unit: &'a Unit,
    state: State,
    at_breaks: State,
    at_continues: State,
    at_switch: State,
    /// The first read of each variable that finds it unset.
    reads: FxHashMap<VariableId, (ExprId, Unset)>,
}

impl Checker<'_> {
    /// A resource that was never set is worth a warning without `-Wall`.
    pub(in crate::check) fn note_unset_variable(&mut self, ty: TypeId) {
        self.watch.function.has_unset_resource |= self.holds_resource(ty);
    }

    /// A quick test, which most functions with a result fail.
    pub(super) fn may_lack_result(&self, id: FunctionId, body: StmtId) -> bool {
        let unit = &self.unit;
        let StmtKind::Block(block) = &unit.stmts[body].kind else { return false };
        !block.stmts.last().is_some_and(|&it| matches!(unit.stmts[it].kind, StmtKind::Return(_)))
            && !unit.types.is_void(self.result_of(id))
            && unit.names.name(unit.functions[id].name) != "main"
    }

    pub(super) fn warn_of_flow(&mut self, id: FunctionId, body: StmtId) {
        let mut flow = Flow::new(&self.unit);
        flow.stmt(body);
        for &(read, unset) in flow.reads.values() {
            self.diagnostics.push(self.unset_read(read, unset));
        }
        if flow.state.is_some()
            && self.may_lack_result(id, body)
            && let StmtKind::Block(block) = &self.unit.stmts[body].kind
        {
            let (name, ty) = (self.unit.mention(id), self.show(self.result_of(id)));
            self.report(block.close, messages::EndWithoutResult { name, ty });
        }
    }

    fn result_of(&self, id: FunctionId) -> TypeId {
        self.types().signature(self.unit.functions[id].ty).map_or(TypeId::VOID, |it| it.result)
    }

    fn holds_resource(&self, ty: TypeId) -> bool {
        let fields = self.types().record(ty).map_or(&[][..], Record::fields);
        self.is_resource(ty) || fields.iter().any(|field| self.is_resource(field.ty.id))
    }

    fn unset_read(&self, read: ExprId, Unset { variable, only_if }: Unset) -> Diagnostic {
        let (name, span) = (self.unit.variable_name(variable), self.span_of(read));
        let declared = self.unit.variables[variable].span;
        let mut warning = match only_if {
            _ if self.holds_resource(self.type_of(read)) => {
                Diagnostic::new(span, messages::UnsetResource { name })
            }
            None => Diagnostic::new(span, messages::Uninitialized { name }),
            Some(_) => Diagnostic::new(span, messages::SometimesUninitialized { name }),
        };
        match only_if {
            Some(Branch { condition, outcome }) => {
                warning.note(condition, format!("it is not set when this is {outcome}"))
            }
            None => warning.note(declared, "it is declared here, with no value"),
        };
        warning
    }
}

impl<'a> Flow<'a> {
    fn new(unit: &'a Unit) -> Flow<'a> {
        let state = Some(Vec::new());
        Flow {
            unit,
            state,
            at_breaks: None,
            at_continues: None,
            at_switch: None,
            reads: FxHashMap::default(),
        }
    }

    fn node(&mut self, node: Node) {
        match node {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) => self.stmt(stmt),
        }
    }

    fn children(&mut self, node: Node) {
        self.unit.for_each_child(node, |child| self.node(child));
    }

    fn stmt(&mut self, id: StmtId) {
        match self.unit.stmts[id].kind {
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::If { condition, then, otherwise } => {
                self.branch(condition, Some(Node::Stmt(then)), otherwise.map(Node::Stmt))
            }
            StmtKind::Loop(repeat) => self.repeat(id, repeat),
            StmtKind::Switch(ref switch) => self.switch(switch),
            StmtKind::Label(label, inner) => {
                self.state = match self.unit.labels[label].name {
                    Some(_) => Some(Vec::new()),
                    None => join(self.state.take(), self.at_switch.clone()),
                };
                self.stmt(inner);
            }
            StmtKind::Break => self.at_breaks = join(self.at_breaks.take(), self.state.take()),
            StmtKind::Continue => {
                self.at_continues = join(self.at_continues.take(), self.state.take())
            }
            StmtKind::Goto(_) | StmtKind::Return(_) => {
                self.children(Node::Stmt(id));
                self.state = None;
            }
            _ => self.children(Node::Stmt(id)),
        }
    }

    fn expr(&mut self, id: ExprId) {
        let unit = self.unit;
        match unit.exprs[id].kind {
            ExprKind::Variable(variable) => _ = self.mark_set(variable),
            ExprKind::Convert(Conversion::Load, place) => self.read(place),
            ExprKind::Update { target, operand, .. } => {
                self.expr(operand);
                self.read(target);
            }
            ExprKind::Assign { target, value } => {
                self.expr(value);
                self.expr(target);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.branch(condition, Some(Node::Expr(then)), Some(Node::Expr(otherwise)))
            }
            ExprKind::Logical(op, first, second) => {
                let second = Some(Node::Expr(second));
                match op {
                    LogicalOp::And => self.branch(first, second, None),
                    LogicalOp::Or => self.branch(first, None, second),
                }
                // What follows is most often reached only if both operands were.
                self.forget_branches();
            }
            ExprKind::Call(callee, _) => {
                self.children(Node::Expr(id));
                self.state.take_if(|_| never_returns(unit, callee));
            }
            _ => self.children(Node::Expr(id)),
        }
    }

    /// `int x = x;` is an idiom that asks for silence.
    fn declare(&mut self, id: VariableId) {
        let (unit, variable) = (self.unit, &self.unit.variables[id]);
        let is_followed = !variable.ty.is_volatile()
            && unit.types.array(variable.ty.id).is_none()
            && unit.types.size_or_zero(variable.ty.id) > 0
            && variable.initializer.is_none_or(|it| variable_read_by(unit, it) != Some(id));
        self.mark_set(id);
        if let Some(unset) = self.state.as_mut().filter(|it| is_followed && it.len() < MOST_UNSET) {
            unset.push(Unset { variable: id, only_if: None });
        }
        if let Some(initializer) = variable.initializer {
            self.expr(initializer);
            self.mark_set(id);
        }
    }

    fn read(&mut self, place: ExprId) {
        match variable_around(self.unit, place) {
            Some(variable) => {
                if let Some(unset) = self.mark_set(variable) {
                    self.reads.entry(variable).or_insert((place, unset));
                }
            }
            None => self.expr(place),
        }
    }

    fn mark_set(&mut self, variable: VariableId) -> Option<Unset> {
        let unset = self.state.as_mut()?;
        let position = unset.iter().position(|it| it.variable == variable)?;
        Some(unset.swap_remove(position))
    }

    fn forget_branches(&mut self) {
        self.state.iter_mut().for_each(|unset| unset.retain(|it| it.only_if.is_none()));
    }

    /// Evaluates `condition`, and gives the states in which it is true and false.
    fn test(&mut self, condition: ExprId) -> [State; 2] {
        self.expr(condition);
        let known = self.unit.known_condition(condition);
        if known.is_none() {
            self.forget_branches();
        }
        [true, false].map(|outcome| self.state.clone().filter(|_| known != Some(!outcome)))
    }

    fn branch(&mut self, condition: ExprId, then: Option<Node>, otherwise: Option<Node>) {
        let [if_true, if_false] = self.test(condition);
        let ends = [(if_true, then), (if_false, otherwise)].map(|(state, arm)| {
            self.state = state;
            arm.into_iter().for_each(|arm| self.node(arm));
            self.state.take()
        });
        self.state = match ends {
            [Some(if_true), Some(if_false)] => {
                Some(join_arms(&if_true, &if_false, self.unit.exprs[condition].span))
            }
            [if_true, if_false] => if_true.or(if_false),
        };
    }

    fn repeat(&mut self, id: StmtId, repeat: Loop) {
        self.forget_branches();
        self.set_all_that_change(Node::Stmt(id));
        let outer = (self.at_breaks.take(), self.at_continues.take());
        if repeat.test == LoopTest::BeforeBody {
            self.leave_unless(repeat.condition);
        }
        self.stmt(repeat.body);
        self.state = join(self.state.take(), self.at_continues.take());
        repeat.step.into_iter().for_each(|step| self.expr(step));
        if repeat.test == LoopTest::AfterBody {
            self.leave_unless(repeat.condition);
        }
        self.state = self.at_breaks.take();
        (self.at_breaks, self.at_continues) = outer;
    }

    fn leave_unless(&mut self, condition: Option<ExprId>) {
        if let Some([stay, leave]) = condition.map(|condition| self.test(condition)) {
            (self.state, self.at_breaks) = (stay, join(self.at_breaks.take(), leave));
        }
    }

    /// `sum += x` does not give `sum` its first value.
    fn set_all_that_change(&mut self, node: Node) {
        let unit = self.unit;
        let kind = match node {
            _ if self.state.as_ref().is_none_or(Vec::is_empty) => return,
            Node::Expr(expr) => Some(&unit.exprs[expr].kind),
            Node::Stmt(_) => None,
        };
        match kind {
            Some(&ExprKind::Variable(variable)) => _ = self.mark_set(variable),
            Some(&ExprKind::Convert(Conversion::Load, place))
                if variable_around(unit, place).is_some() => {}
            Some(&ExprKind::Update { target, operand, .. })
                if variable_around(unit, target).is_some() =>
            {
                self.set_all_that_change(Node::Expr(operand))
            }
            _ => unit.for_each_child(node, |child| self.set_all_that_change(child)),
        }
    }

    fn switch(&mut self, switch: &Switch) {
        self.expr(switch.value);
        self.forget_branches();
        let is_complete = switch.default.is_some() || lists_every_enumerator(self.unit, switch);
        let passing = self.state.clone().filter(|_| !is_complete);
        let outer = (
            std::mem::replace(&mut self.at_breaks, passing),
            std::mem::replace(&mut self.at_switch, self.state.take()),
        );
        self.stmt(switch.body);
        self.state = join(self.state.take(), self.at_breaks.take());
        (self.at_breaks, self.at_switch) = outer;
    }
}

/// Keeps the variables that neither path has set.
fn join(a: State, b: State) -> State {
    match (a, b) {
        (Some(mut a), Some(b)) => {
            a.retain(|it| it.only_if.is_none() && is_never_set(&b, it.variable));
            Some(a)
        }
        (a, b) => a.or(b),
    }
}

/// Also keeps those that one arm has set, with the branch to blame.
fn join_arms(if_true: &[Unset], if_false: &[Unset], condition: Span) -> Vec<Unset> {
    let mut joined: Vec<Unset> = Vec::new();
    for (arm, other, outcome) in [(if_true, if_false, true), (if_false, if_true, false)] {
        for &Unset { variable, only_if } in arm {
            let own = (!is_never_set(other, variable)).then_some(Branch { condition, outcome });
            if !joined.iter().any(|it| it.variable == variable) {
                joined.push(Unset { variable, only_if: only_if.or(own) });
            }
        }
    }
    joined
}

fn is_never_set(unset: &[Unset], variable: VariableId) -> bool {
    unset.iter().any(|it| it.variable == variable && it.only_if.is_none())
}

/// The variable that `place` is, or is a member or a lane of.
fn variable_around(unit: &Unit, place: ExprId) -> Option<VariableId> {
    match unit.exprs[place].kind {
        ExprKind::Variable(variable) => Some(variable),
        ExprKind::Member(whole, _) | ExprKind::Swizzle(whole, _) => variable_around(unit, whole),
        _ => None,
    }
}

fn variable_read_by(unit: &Unit, value: ExprId) -> Option<VariableId> {
    match unit.exprs[value].kind {
        ExprKind::Convert(Conversion::Load, place) => variable_around(unit, place),
        _ => None,
    }
}

fn never_returns(unit: &Unit, callee: Callee) -> bool {
    match callee {
        Callee::Function(id) => unit.functions[id].flags.contains(FunctionFlags::NO_RETURN),
        Callee::Builtin(builtin) => builtin.is_noreturn(),
        Callee::Pointer(_) => false,
    }
}

fn lists_every_enumerator(unit: &Unit, switch: &Switch) -> bool {
    let ExprKind::Convert(Conversion::Numeric, value) = unit.exprs[switch.value].kind else {
        return false;
    };
    let &Type::Enum(id) = unit.types.kind(unit.exprs[value].ty.id) else { return false };
    unit.types.enums[id].enumerators.iter().all(|&(_, value)| switch.label_for(value).is_some())
}
