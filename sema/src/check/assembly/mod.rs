//! GNU inline assembly: its operands, constraints and clobbers. The assembler checks the text later.

mod constraint;
mod template;

use amdcc_builtins::Feature;
use amdcc_syntax::{Token, ast};

use self::constraint::{Constraint, Register, names_memory};
use super::{Checked, Checker, check_all, messages};
use crate::tree::{Assembly, AssemblyId, AssemblyOperand, ExprId};
use crate::types::TypeId;

impl Checker<'_> {
    pub(super) fn file_assembly(&mut self, text: &[Token]) {
        if let Ok(assembly) = self.assembly_text(text) {
            self.unit.file_assembly.push(self.unit.assemblies.alloc(assembly));
        }
    }

    pub(super) fn assembly(&mut self, written: &ast::Assembly) -> Checked<AssemblyId> {
        let mut assembly = self.assembly_text(&written.text)?;
        if let Some(operands) = &written.operands {
            let names = self.assembly_operands(operands, &mut assembly)?;
            assembly.text = template::translate(&assembly.text, &names).or_else(|part| {
                self.fail(
                    written.text[0].span(),
                    messages::AssemblyEscape { part: part.to_owned() },
                )
            })?;
        } else {
            assembly.text = assembly.text.replace('$', "$$");
        }
        assembly.is_volatile = written.is_volatile || assembly.outputs.is_empty();
        Ok(self.unit.assemblies.alloc(assembly))
    }

    fn assembly_text(&mut self, tokens: &[Token]) -> Checked<Assembly> {
        let mut assembly = Assembly { lines: vec![tokens[0].span()], ..Assembly::default() };
        let mut line_is_blank = true;
        for &token in tokens {
            let text = self.text(&[token])?;
            for (index, line) in text.split('\n').enumerate() {
                if index == 0 && line_is_blank {
                    assembly.lines.pop();
                }
                if index > 0 || line_is_blank {
                    assembly.lines.push(token.span());
                    line_is_blank = line.trim().is_empty();
                }
            }
            assembly.text += &text;
        }
        Ok(assembly)
    }

    /// Gives the name of each operand that the text can refer to.
    fn assembly_operands(
        &mut self,
        written: &ast::AssemblyOperands,
        into: &mut Assembly,
    ) -> Checked<Vec<Option<String>>> {
        let mut names = Vec::new();
        for ast::AssemblyOperand { name, .. } in written.outputs.iter().chain(&written.inputs) {
            let spelling = name.map(|name| self.name(name.symbol));
            if let Some(name) = name.filter(|_| names.contains(&spelling)) {
                return self
                    .fail(name.span, messages::Redefinition { name: self.name(name.symbol) });
            }
            names.push(spelling);
        }
        for operand in &written.outputs {
            self.assembly_output(operand, into)?;
        }
        let mut matched = into.updated.clone();
        for operand in &written.inputs {
            let input = self.assembly_input(operand, &into.outputs, &names, &mut matched)?;
            into.inputs.push(input);
        }
        into.clobbers = check_all(written.clobbers.iter().map(|clobber| self.clobber(clobber)))?;
        names.resize(names.len() + into.updated.len(), None);
        Ok(names)
    }

    fn assembly_output(
        &mut self,
        operand: &ast::AssemblyOperand,
        into: &mut Assembly,
    ) -> Checked<()> {
        let (text, span) = (self.text(&operand.constraint)?, operand.constraint[0].span());
        let class = text.strip_prefix(['=', '+']).unwrap_or_default();
        let Some(Constraint::Register(register)) =
            Constraint::parse(class.strip_prefix('&').unwrap_or(class))
        else {
            return match names_memory(class) {
                true => self.fail(span, messages::MemoryOperand),
                false => self.fail(span, messages::OutputConstraint { text }),
            };
        };
        let place = self.expr(operand.value)?;
        let ty = self.modifiable(place, self.span_of(place))?;
        self.check_register_operand(register, place, ty)?;
        if text.starts_with('+') {
            into.updated.push(into.outputs.len());
        }
        into.outputs.push(AssemblyOperand { constraint: format!("={class}"), expr: place });
        Ok(())
    }

    /// `matched` has the outputs that already share their register with an input.
    fn assembly_input(
        &mut self,
        operand: &ast::AssemblyOperand,
        outputs: &[AssemblyOperand],
        names: &[Option<String>],
        matched: &mut Vec<usize>,
    ) -> Checked<AssemblyOperand> {
        let (text, span) = (self.text(&operand.constraint)?, operand.constraint[0].span());
        let value = self.value(operand.value)?;
        let ty = self.type_of(value);
        let output = template::position_of(&text, &names[..outputs.len()]);
        if let Some(output) = output.filter(|output| !matched.contains(output)) {
            matched.push(output);
            let expr = self.matching_input(value, outputs[output].expr)?;
            return Ok(AssemblyOperand { constraint: output.to_string(), expr });
        }
        // That this operand may swap with the next is only a hint.
        let text = text.strip_prefix('%').unwrap_or(&text).to_owned();
        match Constraint::parse(&text) {
            None if names_memory(&text) => return self.fail(span, messages::MemoryOperand),
            None => return self.fail(span, messages::InputConstraint { text }),
            Some(Constraint::Register(register)) => {
                self.check_register_operand(register, value, ty)?
            }
            Some(Constraint::Immediate(Some(range)))
                if self
                    .unit
                    .evaluate_integer(value)
                    .is_some_and(|known| !range.contains(&known)) =>
            {
                let expected = format!("from {} to {}", range.start(), range.end());
                return self.fail(self.span_of(value), messages::AssemblyOperand { expected });
            }
            Some(_) => self.check_assembly_value(value, ty)?,
        }
        // LLVM marks a constraint of two letters.
        let constraint = if text.starts_with('D') { format!("^{text}") } else { text };
        Ok(AssemblyOperand { constraint, expr: value })
    }

    fn matching_input(&mut self, value: ExprId, output: ExprId) -> Checked<ExprId> {
        let (from, to) = (self.type_of(value), self.types().without_atomic(self.type_of(output)));
        self.check_assembly_value(value, from)?;
        let (types, sizes) = (self.types(), [from, to].map(|ty| self.register_bytes(ty)));
        if types.is_integer(from) && types.is_integer(to) {
            return Ok(self.numeric(value, to));
        }
        if sizes[0] != sizes[1] {
            let expected = format!("as large as the output's {}", self.show(to));
            return self.fail(self.span_of(value), messages::AssemblyOperand { expected });
        }
        Ok(value)
    }

    fn check_assembly_value(&mut self, operand: ExprId, ty: TypeId) -> Checked<()> {
        let expected = match self.types().is_scalar(self.types().lane(ty)) || self.is_resource(ty) {
            true if self.is_fat_pointer(ty) => "a resource or an offset, not a fat pointer",
            true if self.types().is_bit_precise(self.types().lane(ty)) => {
                "of a type other than `_BitInt`"
            }
            true => return Ok(()),
            false if self.types().record(ty).is_some() => {
                let what = "a struct, a union or a complex number as an operand of `asm`".into();
                return self.fail(self.span_of(operand), messages::Unsupported { what });
            }
            false => "a number, a pointer or a vector",
        };
        self.fail(self.span_of(operand), messages::AssemblyOperand { expected: expected.into() })
    }

    fn check_register_operand(
        &mut self,
        register: Register,
        operand: ExprId,
        ty: TypeId,
    ) -> Checked<()> {
        self.check_assembly_value(operand, ty)?;
        let expected = match (self.register_bytes(ty), register.bytes) {
            _ if register.is_accumulator && !self.target.has(Feature::MaiInsts) => {
                let processor = self.target.name();
                self.refuse_in_machine_code(operand, messages::NoAccumulators { processor });
                return Ok(());
            }
            (None, _) => {
                "of a type that fills registers: 16 bits, or whole words with no 8-bit lanes"
                    .to_owned()
            }
            (Some(has), Some(needs)) if has.max(4) != needs => {
                format!("{needs} bytes, like its register")
            }
            _ => return Ok(()),
        };
        self.refuse_in_machine_code(operand, messages::AssemblyOperand { expected });
        Ok(())
    }

    /// `None` if no class of registers holds a `ty`.
    fn register_bytes(&self, ty: TypeId) -> Option<u64> {
        let (lane, bytes) = (self.types().lane_size(ty), self.types().packed_size(ty));
        let has_class =
            bytes == 2 || (bytes.is_multiple_of(4) && matches!(bytes / 4, 1..=12 | 16 | 32));
        (has_class && (2..=16).contains(&lane)).then_some(bytes)
    }

    fn clobber(&mut self, tokens: &[Token]) -> Checked<String> {
        let (name, span) = (self.text(tokens)?, tokens[0].span());
        if !matches!(&*name, "memory" | "cc") && Register::named(&name).is_none() {
            return self.fail(span, messages::UnknownClobber { name });
        }
        Ok(name)
    }
}
