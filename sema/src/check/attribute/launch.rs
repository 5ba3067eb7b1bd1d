//! Attributes that say how a kernel is launched.

use std::num::NonZeroU32;

use amdcc_syntax::ast::{self, TypeOrExpr};

use crate::check::{Checked, Checker};
use crate::tree::{Bounds, LaunchAttributes};
use crate::types::TypeId;

#[derive(Clone, Copy)]
pub(in crate::check) enum LaunchAttribute {
    RequiredGroupSize,
    GroupSizeHint,
    VectorTypeHint,
    FlatGroupSize,
    WavesPerEu,
    MaxGroups,
    Vgprs,
    Sgprs,
}

impl Checker<'_> {
    pub(super) fn launch_attribute(
        &mut self,
        kind: LaunchAttribute,
        attribute: &ast::Attribute,
        into: &mut LaunchAttributes,
    ) -> Checked<()> {
        match kind {
            LaunchAttribute::RequiredGroupSize => {
                into.required_group_size = Some(self.dimensions(attribute, 3)?)
            }
            LaunchAttribute::GroupSizeHint => {
                into.group_size_hint = Some(self.dimensions(attribute, 3)?)
            }
            LaunchAttribute::MaxGroups => into.max_groups = Some(self.dimensions(attribute, 1)?),
            LaunchAttribute::VectorTypeHint => {
                into.vector_type_hint = Some(self.hinted_type(attribute)?)
            }
            LaunchAttribute::FlatGroupSize => into.flat_group_size = self.bounds(attribute, 2)?,
            LaunchAttribute::WavesPerEu => into.waves_per_eu = self.bounds(attribute, 1)?,
            LaunchAttribute::Vgprs => {
                into.vgprs = NonZeroU32::new(self.integer_argument(attribute)?)
            }
            LaunchAttribute::Sgprs => {
                into.sgprs = NonZeroU32::new(self.integer_argument(attribute)?)
            }
        }
        Ok(())
    }

    /// Dimensions that are left out are 1.
    fn dimensions(&mut self, attribute: &ast::Attribute, required: usize) -> Checked<[u32; 3]> {
        let given = self.integer_arguments(attribute, required, 3)?;
        if given.contains(&0) {
            return self.bad_argument(attribute, "sizes of at least 1");
        }
        Ok(std::array::from_fn(|axis| given.get(axis).copied().unwrap_or(1)))
    }

    /// Zeros ask for the default.
    fn bounds(&mut self, attribute: &ast::Attribute, required: usize) -> Checked<Option<Bounds>> {
        match self.integer_arguments(attribute, required, 2)?[..] {
            [0] | [0, 0] => Ok(None),
            [min] | [min, 0] if required == 1 => Ok(Some(Bounds { min, max: None })),
            [min, max] if (1..=max).contains(&min) => Ok(Some(Bounds { min, max: Some(max) })),
            _ => self.bad_argument(attribute, "a minimum from 1 to the maximum"),
        }
    }

    fn hinted_type(&mut self, attribute: &ast::Attribute) -> Checked<TypeId> {
        let ty = match &attribute.arguments[..] {
            [TypeOrExpr::Type(name)] => self.type_name(name)?.id,
            _ => TypeId::VOID,
        };
        if self.types().is_arithmetic(self.types().lane(ty)) && !self.types().is_bool(ty) {
            return Ok(ty);
        }
        self.bad_argument(attribute, "a vector or number type")
    }
}

impl LaunchAttributes {
    /// Adds what a later declaration says.
    pub(in crate::check) fn merge(&mut self, later: LaunchAttributes) {
        *self = LaunchAttributes {
            required_group_size: later.required_group_size.or(self.required_group_size),
            group_size_hint: later.group_size_hint.or(self.group_size_hint),
            vector_type_hint: later.vector_type_hint.or(self.vector_type_hint),
            flat_group_size: later.flat_group_size.or(self.flat_group_size),
            waves_per_eu: later.waves_per_eu.or(self.waves_per_eu),
            max_groups: later.max_groups.or(self.max_groups),
            vgprs: later.vgprs.or(self.vgprs),
            sgprs: later.sgprs.or(self.sgprs),
        };
    }
}
