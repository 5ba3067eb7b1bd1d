//! Accesses past the ends of variables in work-group memory.

use amdcc_builtins::Role;

use super::items::Scope;
use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Address, Kind, Origin, Pass, Range, TermId, Traits};
use crate::gpu_lint::trace::{Argument, Operand, Operation, Tracer};
use crate::tree::{ArithmeticOp, Conversion, ExprId, ExprKind, VariableId};
use crate::types::TypeId;

/// A variable, or the `part` of it that a subscript applies to.
#[derive(Clone, Copy)]
struct Array {
    variable: VariableId,
    part: Option<ExprId>,
    ty: TypeId,
}

impl Tracer<'_> {
    pub(super) fn check_access(&mut self, place: ExprId, address: Address) {
        self.check_bounds(place, address, self.type_of(place));
        self.check_inner_array(place, address);
    }

    pub(super) fn check_pointed_access(&mut self, argument: ExprId, pointer: TermId) {
        let types = &self.unit.types;
        let pointee = types.pointee(self.type_of(argument)).filter(|it| !types.is_void(it.id));
        if let Some(pointee) = pointee {
            self.check_bounds(argument, self.terms.address(pointer), pointee.id);
        }
    }

    /// The access of `vloadn` or `vstoren`, whose vectors of type `ty` have no padding.
    pub(super) fn check_vector_access(
        &mut self,
        (site, pointer): Argument,
        index: TermId,
        ty: TypeId,
    ) {
        let size = self.unit.types.packed_size(ty).into();
        let address = self.advanced(self.terms.address(pointer), index, size, site);
        self.check_bounds(site, address, ty);
    }

    /// The last element that an asynchronous copy reaches. Its stride is only for global memory.
    pub(super) fn check_group_copy(&mut self, arguments: &[Argument]) -> Option<()> {
        let &[destination, source, (_, count), _, ..] = arguments else { return None };
        let ty = self.unit.types.pointee(self.type_of(destination.0))?.id;
        self.terms.constant(count).filter(|&it| it > 0)?;
        for (site, pointer) in [destination, source] {
            let last = self.terms.with_number(ArithmeticOp::Subtract, count, 1, site);
            let size = self.terms.size(ty).into();
            let address = self.advanced(self.terms.address(pointer), last, size, site);
            self.check_bounds(site, address, ty);
        }
        Some(())
    }

    fn check_bounds(&mut self, site: ExprId, address: Address, ty: TypeId) -> Option<()> {
        let (variable, _) = self.local_variable(address)?;
        let array = Array { variable, ty: self.unit.variables[variable].ty.id, part: None };
        self.check_index(site, array, address.bytes.into(), address.index?, ty)
    }

    /// A subscript of a row or of a member, which may overrun it and yet stay in the variable.
    fn check_inner_array(&mut self, place: ExprId, address: Address) -> Option<()> {
        let ((variable, _), exprs) = (self.local_variable(address)?, &self.unit.exprs);
        let ExprKind::Element { pointer, .. } = exprs[place].kind else { return None };
        let ExprKind::Convert(Conversion::Decay, part) = exprs[pointer].kind else { return None };
        let is_inner = match exprs[part].kind {
            // `tile[0][i]` is a way to walk through all rows.
            ExprKind::Element { index, .. } => self.unit.evaluate_integer(index) != Some(0),
            ref kind => matches!(kind, ExprKind::Member(..)),
        };
        // An array of one element stands for a longer one.
        let (ty, element) = (self.type_of(part), self.type_of(place));
        (is_inner && self.terms.size(ty) > self.terms.size(element)).then_some(())?;
        let last_step = match self.terms[address.index?].kind {
            Kind::Arithmetic(ArithmeticOp::Add, _, step) => step,
            _ => address.index?,
        };
        self.check_index(place, Array { variable, ty, part: Some(part) }, 0, last_step, element)
    }

    /// An access of type `ty`, at the byte `skipped + index` of `array`.
    fn check_index(
        &mut self,
        site: ExprId,
        array: Array,
        skipped: i128,
        index: TermId,
        ty: TypeId,
    ) -> Option<()> {
        let (size, len) = (self.terms.size(array.ty), i128::from(self.unit.types.packed_size(ty)));
        let allowed = Range { low: -skipped, high: i128::from(size) - skipped - len };
        if self.terms[index].range.is_within(allowed) || !self.is_judged() {
            return None;
        }
        let (who, value) = match self.terms.constant(index) {
            Some(value) => ("this".to_owned(), value),
            None => self.stray_item(index, allowed)?,
        };
        let element = self.terms.size(self.unit.types.innermost(array.ty)).max(1);
        let farthest = skipped + value + if value < allowed.low { 0 } else { len - 1 };
        let part = array.part.and_then(|it| self.text_of(it)).map(str::to_owned);
        let message = messages::LdsIndex {
            who,
            index: farthest.div_euclid(element.into()),
            name: part.unwrap_or_else(|| self.unit.variable_name(array.variable)),
            len: size / element,
        };
        self.faulted.insert(array.variable);
        let declared = self.unit.variables[array.variable].span;
        self.warn(self.terms[index].oldest_ingredient, site, message)
            .note(declared, "it is declared here");
        Some(())
    }

    /// A work-item whose `index` is not `allowed`, in words, and that index.
    fn stray_item(&mut self, index: TermId, allowed: Range) -> Option<(String, i128)> {
        let traits = self.terms[index].traits;
        let is_shared = traits & Traits::SAMPLED == Traits::LOOP_PASS;
        let size = self.required_group_size().or(is_shared.then_some([1; 3]))?;
        traits.intersects(Traits::SAMPLED).then_some(())?;
        [Pass::First, Pass::Last].into_iter().find_map(|pass| {
            let launch = self.launch_for(Scope::Group, pass);
            let cells = self.column(launch, index);
            let stray = |item: usize| {
                Some((
                    item,
                    cells[item].known().filter(|&it| !Range::single(it).is_within(allowed))?,
                ))
            };
            (0..cells.len()).find_map(stray)?;
            let (item, value) = self.surely_here(launch, traits).into_iter().find_map(stray)?;
            let who = match (size, launch.local_id(item)) {
                _ if is_shared => "the loop".to_owned(),
                ([all, 1, 1], [x, ..]) => format!("work-item {x} of {all}"),
                ([.., 1], [x, y, _]) => format!("work-item ({x}, {y})"),
                (_, [x, y, z]) => format!("work-item ({x}, {y}, {z})"),
            };
            Some((who, value))
        })
    }

    /// A load to LDS gives each lane a dword of the block, or 16 bytes for anything larger.
    pub(super) fn check_block(
        &mut self,
        destination: Operand,
        operation: &Operation,
    ) -> Option<()> {
        let address = self.terms.address(destination.term);
        let (variable, size) = self.local_variable(address)?;
        let constant = |role| self.constant_operand(operation, role);
        let (len, skipped) = (
            constant(Role::Size)?.max(4),
            i128::from(address.bytes) + constant(Role::ImmediateOffset)?,
        );
        let (spacing, wave) = (if len > 4 { 16 } else { 4 }, self.wave() as usize);
        // Only the first wave is sure to exist.
        let items = self.required_group_size().map_or(wave, |_| usize::MAX);
        let (lanes, start, end) = [Pass::First, Pass::Last].into_iter().find_map(|pass| {
            let launch = self.launch_for(Scope::Wave, pass);
            let blocks = address.index.map(|index| self.column(launch, index));
            let mut here =
                self.surely_here(launch, self.terms[destination.term].traits | Traits::LOCAL_ID);
            here.retain(|&item| item < items);
            here.chunk_by(|a, b| a / wave == b / wave).find_map(|lanes| {
                let block = skipped + blocks.as_ref().map_or(Some(0), |it| it[lanes[0]].known())?;
                let place = |item: usize| block + spacing * (item % wave) as i128;
                let (start, end) = (place(lanes[0]), place(*lanes.last()?) + len);
                (start < 0 || end > size.into()).then_some((lanes.len(), start, end - 1))
            })
        })?;
        let (name, declared) =
            (self.unit.variable_name(variable), self.unit.variables[variable].span);
        self.faulted.insert(variable);
        self.warn_of(destination, messages::LdsOverrun { lanes, start, end, name, size })
            .note(declared, "it is declared here");
        Some(())
    }

    /// With its size, unless the launch decides that, or it has had its warning.
    fn local_variable(&self, address: Address) -> Option<(VariableId, u64)> {
        let Origin::Variable(variable) = address.origin else { return None };
        let ty = Some(self.unit.variables[variable].ty).filter(|it| it.space.is_local())?;
        Some((variable, self.terms.size(ty.id)))
            .filter(|it| it.1 != 0 && !self.faulted.contains(&variable))
    }
}
