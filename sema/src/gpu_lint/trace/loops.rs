//! Loops. The body is run once, with a stand-in for each variable that it may change.

use super::place::may_be_private;
use super::{Event, JumpKind, Tracer};
use crate::gpu_lint::term::{Address, Id, Kind, Origin, TermId, Terms};
use crate::tree::{
    ArithmeticOp, CompareOp, Conversion, ExprId, ExprKind, Loop, LoopTest, Node, StmtId, StmtKind,
    VariableId,
};
use crate::types::TypeId;

/// What the text of a loop shows.
#[derive(Default)]
struct Scan {
    /// Once for each assignment, and for each time that the address is taken.
    changed: Vec<VariableId>,
    may_write_by_address: bool,
    may_leave_early: bool,
}

impl Tracer<'_> {
    pub(super) fn run_loop(&mut self, stmt: StmtId, repeat: &Loop) {
        let (path, jumps, barriers) = (self.path, self.jumps.len(), self.barriers.len());
        let entry = self.carry(stmt, repeat);
        let start = self.store.now();
        if repeat.test == LoopTest::BeforeBody {
            self.pass_test(repeat);
        }
        let body_path = self.path;
        self.statement(repeat.body);
        if self.land(jumps, JumpKind::Continue) {
            let written = self.store.written_since(start);
            self.blur(&written);
            self.path = body_path;
        }
        if self.is_live() {
            repeat.step.into_iter().for_each(|step| self.evaluate(step));
            let again = self.pass_test(repeat);
            let partings = self.jumps[jumps..].iter().map(|jump| jump.path).chain(again).collect();
            self.show(Event::Repeat { outer_barriers: barriers, partings });
        }
        self.land(jumps, JumpKind::Break);
        self.blur_results(jumps);
        let written = self.store.written_since(start);
        self.blur(&written);
        for (variable, value) in entry {
            if written.binary_search(&variable).is_err() {
                self.store.set(variable, value);
            }
        }
        self.rejoin(path, jumps);
    }

    /// A function that returns from inside a loop may do so in any pass.
    fn blur_results(&mut self, earlier_jumps: usize) {
        for jump in &mut self.jumps[earlier_jumps..] {
            if let JumpKind::Return(Some(value)) = &mut jump.kind {
                *value = self.terms.map_pieces(*value, Terms::blurred);
            }
            jump.path = self.terms.blurred(jump.path);
        }
    }

    fn pass_test(&mut self, repeat: &Loop) -> Option<TermId> {
        let test = repeat.condition?;
        let truth = self.value(test);
        self.path = self.terms.both(self.path, truth, test);
        Some(truth)
    }

    /// Puts in the stand-ins, and gives the values that they replace.
    fn carry(&mut self, stmt: StmtId, repeat: &Loop) -> Vec<(VariableId, TermId)> {
        let mut scan = self.scan(stmt);
        let counter = self.counter(repeat, &scan);
        if scan.may_write_by_address {
            scan.changed.extend(&self.store.escaped);
        }
        scan.changed.sort_unstable();
        scan.changed.dedup();
        scan.changed.retain(|&variable| !self.unit.variables[variable].ty.is_const());
        let entry = scan.changed.iter().filter_map(|&it| Some((it, self.store.get(it)?))).collect();
        let unit = self.unit;
        self.change(&scan.changed, |terms, first| {
            let (ty, expr) = (terms[first].ty, terms[first].expr);
            let carried = |terms: &mut Terms, first: TermId| {
                let last = if counter.is_some() { terms.blurred(first) } else { first };
                terms.add(Kind::Carried { first, last }, terms[first].ty, expr)
            };
            match terms[first].kind {
                Kind::Pointer(address @ Address { origin: Origin::Variable(variable), .. }) => {
                    if unit.variables[variable].static_storage().is_none() {
                        return terms.blurred(first);
                    }
                    let index =
                        address.index.unwrap_or_else(|| terms.number(0, TypeId::PTRDIFF, expr));
                    let index = Some(carried(terms, index));
                    terms.add(Kind::Pointer(Address { index, ..address }), ty, expr)
                }
                // An earlier pass may have stored something there.
                Kind::Unset(_) | Kind::Zeros if terms.integer(ty).is_none() => terms.blurred(first),
                // What is wrong with anything else in the first pass is wrong.
                _ if terms.integer(ty).is_none() => first,
                _ => carried(terms, first),
            }
        });
        if let Some((variable, kind, expr)) = counter {
            let value = self.terms.add(kind, self.unit.variables[variable].ty.id, expr);
            self.store.set(variable, value);
        }
        entry
    }

    /// The `i` of `for (; i < bound; i += step)`, if the lowest start makes a known number of passes.
    fn counter(&mut self, repeat: &Loop, scan: &Scan) -> Option<(VariableId, Kind, ExprId)> {
        let (unit, test) = (self.unit, repeat.condition.filter(|_| !scan.may_leave_early)?);
        let ExprKind::Update { target, operand, value, .. } = unit.exprs[repeat.step?].kind else {
            return None;
        };
        let kind = |expr| &unit.exprs[self.without_conversions(expr)].kind;
        let (&ExprKind::Variable(variable), &ExprKind::Compare(op, tested, bound)) =
            (kind(target), kind(test))
        else {
            return None;
        };
        let is_counter = matches!(*kind(tested), ExprKind::Variable(it) if it == variable)
            && matches!(kind(value), ExprKind::Arithmetic(ArithmeticOp::Add, ..))
            && scan.changed.iter().filter(|&&it| it == variable).count() == 1
            && !self.store.escaped.contains(&variable);
        let first =
            self.store.get(variable).filter(|&it| is_counter && self.terms.bits(it).is_some())?;
        let (bound, step) = (self.invariant(bound, scan)?, self.invariant(operand, scan)?);
        if matches!(self.terms[self.terms.unconverted(first)].kind, Kind::Id(Id::Local(0))) {
            self.imply_width(step);
        }
        let highest = match op {
            CompareOp::Less => bound - 1,
            CompareOp::LessEqual => bound,
            _ => return None,
        };
        let room = highest - self.terms[first].range.low;
        let distance = (room >= 0 && step > 0).then(|| room - room % step)?;
        let last = self.terms.with_number(ArithmeticOp::Add, first, distance, test);
        Some((variable, Kind::Carried { first, last }, self.terms[first].expr))
    }

    /// The value of an expression that is the same constant in every pass.
    fn invariant(&mut self, expr: ExprId, scan: &Scan) -> Option<i128> {
        let may_change = |node| match node {
            Node::Expr(expr) if let ExprKind::Variable(variable) = self.unit.exprs[expr].kind => {
                scan.changed.contains(&variable) || self.store.escaped.contains(&variable)
            }
            Node::Expr(expr) => matches!(self.unit.exprs[expr].kind, ExprKind::Dereference(_)),
            Node::Stmt(_) => true,
        };
        if self.unit.has_side_effects(expr) || self.unit.any_within(Node::Expr(expr), &may_change) {
            return None;
        }
        let value = self.value(expr);
        self.terms.constant(value)
    }

    fn without_conversions(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Convert(Conversion::Load | Conversion::Numeric, operand) =
            self.unit.exprs[expr].kind
        {
            expr = operand;
        }
        expr
    }

    fn scan(&mut self, stmt: StmtId) -> Scan {
        let mut scan = Scan::default();
        for node in self.unit.descendants(Node::Stmt(stmt)) {
            self.spend(1);
            match node {
                Node::Expr(expr) => match self.unit.exprs[expr].kind {
                    ExprKind::Assign { target, .. }
                    | ExprKind::Update { target, .. }
                    | ExprKind::AddressOf(target)
                    | ExprKind::Convert(Conversion::Decay, target) => {
                        self.note_change(target, &mut scan)
                    }
                    ExprKind::Call(..) => scan.may_write_by_address = true,
                    _ => {}
                },
                Node::Stmt(stmt) => match self.unit.stmts[stmt].kind {
                    StmtKind::Break | StmtKind::Return(_) | StmtKind::Goto(_) => {
                        scan.may_leave_early = true
                    }
                    StmtKind::Assembly(id) => {
                        scan.may_write_by_address = true;
                        for output in &self.unit.assemblies[id].outputs {
                            self.note_change(output.expr, &mut scan);
                        }
                    }
                    _ => {}
                },
            }
        }
        scan
    }

    /// An element of an array is noted where the array decays.
    fn note_change(&self, mut place: ExprId, scan: &mut Scan) {
        use ExprKind::{Lane, Member, Swizzle};
        while let Member(whole, _) | Swizzle(whole, _) | Lane { vector: whole, .. } =
            self.unit.exprs[place].kind
        {
            place = whole;
        }
        match self.unit.exprs[place].kind {
            ExprKind::Variable(variable) => scan.changed.push(variable),
            _ => scan.may_write_by_address |= may_be_private(self.unit.exprs[place].ty.space),
        }
    }
}
