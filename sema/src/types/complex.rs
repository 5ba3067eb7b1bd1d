//! Complex types. Each is a struct of two unnamed parts (C17 6.2.5p13), so that it is stored, copied,
//! passed and folded as any struct is.

use amdcc_diagnostics::Span;

use super::{Field, Layout, Record, RecordBody, RecordKind, Type, TypeId, Types};

impl Types {
    /// `part` is an integer or floating type.
    pub(crate) fn complex_of(&mut self, part: TypeId) -> TypeId {
        let part = self.canonical(part);
        if let Some(&known) = self.complexes.get(&part) {
            return known;
        }
        let Layout { size, align } = self.layout(part).expect("a number has a size");
        let span = Span::default();
        let field = |offset| Field { name: None, ty: part.into(), offset, bits: None, align, span };
        let fields = vec![field(0), field(size)];
        let body = RecordBody {
            extent: self.extent_of_fields(&fields),
            fields,
            layout: Layout { size: 2 * size, align },
        };
        let id = self.records.alloc(Record {
            kind: RecordKind::Struct,
            tag: None,
            typedef_name: None,
            span,
            body: Some(body),
            is_complex: true,
            error: None,
        });
        let ty = self.intern(Type::Record(id));
        self.complexes.insert(part, ty);
        ty
    }

    /// The type of the real and imaginary parts, if `ty` is complex.
    pub fn complex_part(&self, ty: TypeId) -> Option<TypeId> {
        self.record(ty).filter(|record| record.is_complex).map(|record| record.fields()[0].ty.id)
    }

    pub fn is_complex(&self, ty: TypeId) -> bool {
        self.complex_part(ty).is_some()
    }

    /// Whether `ty` is an integer, floating or complex type.
    pub(crate) fn is_number(&self, ty: TypeId) -> bool {
        self.is_arithmetic(ty) || self.is_complex(ty)
    }
}
