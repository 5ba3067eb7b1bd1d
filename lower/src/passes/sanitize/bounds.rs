//! Checks each access to an object in LDS against the bounds of that object.
//!
//! Where a function knows the object, the check is one comparison. Elsewhere the pointer itself
//! must tell: the object is *tagged*, which puts its number into bits of the address that LDS does
//! not use. The kernel lists its tagged objects in a small table in LDS, and each access takes the
//! tag off again.

use amdcc_llvm::ir::{Builder, Function, Opcode::*, Packing, Value};
use rustc_hash::FxHashMap;

use super::access::{Access, Direction};
use super::helpers::Helpers;
use super::object::{self, Key, Object};
use super::places::{Place, Places};
use super::survey::{Kernel, LdsAccess, Survey};
use crate::Finding;
use crate::messages::UncheckedLds;
use crate::spaces::LDS;

/// A tag has nine bits, and the last value belongs to the null pointer.
const MOST_TAGS: u32 = 511;

struct Pass<'a, 'm> {
    survey: &'a Survey<'m>,
    places: &'a Places<'m>,
    helpers: &'a Helpers<'m>,
    tags: FxHashMap<Key<'m>, u32>,
    /// What each kernel has measured at its start.
    sizes: FxHashMap<(Function<'m>, Key<'m>), Value<'m>>,
}

pub(super) fn check_bounds<'m>(
    survey: &Survey<'m>,
    places: &Places<'m>,
    helpers: &Helpers<'m>,
    findings: &mut Vec<Finding>,
) {
    let (tags, sizes) = Default::default();
    let mut pass = Pass { survey, places, helpers, tags, sizes };
    pass.choose_tags(findings);
    pass.tag_pointers();
    let table = pass.table();
    survey.kernels.iter().for_each(|kernel| pass.begin(kernel, table));
    for found in &survey.accesses {
        match pass.known_target(found) {
            Some(object) => pass.check_against(found, object),
            None if found.targets.iter().any(|it| pass.tags.contains_key(&it.key())) => {
                pass.check_by_tag(found, table);
            }
            None => {}
        }
    }
}

impl<'m> Pass<'_, 'm> {
    /// The one object in LDS that the access can reach, if its function knows that object's bounds.
    fn known_target(&self, found: &LdsAccess<'m>) -> Option<Object<'m>> {
        let [object] = found.targets[..] else { return None };
        let is_only = !found.may_be_null && !found.may_be_other;
        let is_known = object.static_size().is_some() || found.function.is_kernel();
        let is_alike_for_all = match self.places.of(object) {
            Place::Global => false,
            Place::Lds => !self.survey.shared.contains(&found.function),
            Place::Exposed => true,
        };
        (is_only && is_known && is_alike_for_all).then_some(object)
    }

    fn choose_tags(&mut self, findings: &mut Vec<Finding>) {
        for found in self.survey.accesses.iter().filter(|it| it.needs_check) {
            let unknown = if self.known_target(found).is_none() { &found.targets[..] } else { &[] };
            for &object in unknown {
                let reason = match self.places.of(object) {
                    Place::Global => continue,
                    Place::Lds if self.add_tag(object.key()) => continue,
                    Place::Lds => "its kernel has too many such objects",
                    Place::Exposed => "its address also reaches code that is not sanitized",
                };
                let message = UncheckedLds { object: object.name(), reason };
                findings.push(Finding::about(found.access.instruction, message));
            }
        }
    }

    /// Takes the lowest tag that no other object of the same kernels has.
    fn add_tag(&mut self, key: Key<'m>) -> bool {
        if self.tags.contains_key(&key) {
            return true;
        }
        let lists = self.survey.kernels.iter().map(|kernel| &kernel.objects);
        let neighbours = lists.filter(|list| list.iter().any(|it| it.key() == key)).flatten();
        let taken: Vec<_> = neighbours.filter_map(|it| self.tags.get(&it.key()).copied()).collect();
        let free = (0..MOST_TAGS).find(|tag| !taken.contains(tag));
        free.map(|tag| self.tags.insert(key, tag)).is_some()
    }

    fn tag_pointers(&self) {
        for object in self.survey.objects.iter().filter(|it| self.tags.contains_key(&it.key())) {
            for &function in &self.survey.covered {
                let tagged = || self.tagged(&Builder::before(function.start()), *object);
                object::readdress(function, object.value, tagged);
            }
        }
    }

    fn tagged(&self, at: &Builder<'m>, object: Object<'m>) -> Value<'m> {
        let tag = self.helpers.int(self.tags[&object.key()]);
        self.helpers.call(at, "amdcc.bounds.tag", &[object.value, tag])
    }

    /// The table's address and its number of entries.
    fn table(&self) -> [Value<'m>; 2] {
        let count = self.tags.values().max().map_or(0, |last| last + 1);
        // An `%amdcc.Entry` has 16 bytes.
        [self.helpers.lds_array("amdcc.bounds.table", 2 * count), self.helpers.int(count)]
    }

    fn begin(&mut self, kernel: &Kernel<'m>, [table, count]: [Value<'m>; 2]) {
        if kernel.objects.iter().all(|&it| self.places.is_moved(it)) {
            return;
        }
        let (helpers, at) = (self.helpers, Builder::before(kernel.function.start()));
        let sizes = object::sizes(&kernel.objects, helpers, &at);
        if kernel.objects.iter().any(|it| self.tags.contains_key(&it.key())) {
            let mut entries = vec![None; count.as_integer().unwrap_or(0) as usize];
            for (object, &size) in kernel.objects.iter().zip(&sizes) {
                if let Some(&tag) = self.tags.get(&object.key()) {
                    entries[tag as usize] =
                        Some([helpers.text(&object.name()), object.value, size]);
                }
            }
            for (tag, entry) in (0..).zip(entries) {
                let [name, start, size] =
                    entry.unwrap_or([helpers.no_text(), table, helpers.int(0)]);
                helpers.call(
                    &at,
                    "amdcc.bounds.list",
                    &[table, helpers.int(tag), name, start, size],
                );
            }
        }
        let keys = kernel.objects.iter().map(|object| (kernel.function, object.key()));
        self.sizes.extend(keys.zip(sizes));
    }

    fn check_against(&self, found: &LdsAccess<'m>, object: Object<'m>) {
        let (access, helpers) = (found.access, self.helpers);
        let is_tagged = self.tags.contains_key(&object.key());
        if !is_tagged && !found.needs_check {
            return;
        }
        let at = Builder::before(access.instruction);
        let start = if is_tagged { self.tagged(&at, object) } else { object.value };
        let pointer = at.cast(LLVMAddrSpaceCast, access.pointer(), start.ty());
        let offset = helpers.call(&at, "amdcc.bounds.offset", &[pointer, start]);
        if found.needs_check {
            let size = object.static_size().map(|size| helpers.int(size));
            let size = size.unwrap_or_else(|| self.sizes[&(found.function, object.key())]);
            let ([skip, len], name) = (access.extent(helpers, &at), helpers.text(&object.name()));
            helpers.call(
                &at,
                "amdcc.bounds.check",
                &[name, size, offset, skip, len, self.site(access)],
            );
        }
        if is_tagged {
            let real = at.gep(offset.ty().integer(8), object.value, &[offset]);
            let real = at.cast(LLVMAddrSpaceCast, real, access.pointer().ty());
            access.instruction.set_operand(access.operand, real);
        }
    }

    fn check_by_tag(&self, found: &LdsAccess<'m>, [table, count]: [Value<'m>; 2]) {
        let (access, helpers) = (found.access, self.helpers);
        let at = Builder::before(access.instruction);
        let [skip, len] =
            if found.needs_check { access.extent(helpers, &at) } else { [helpers.long(0); 2] };
        let may_lack_tag = found.may_be_other
            || self.survey.shared.contains(&found.function)
            || found.targets.iter().any(|it| !self.tags.contains_key(&it.key()));
        let name = if access.space() == Some(LDS) {
            "amdcc.bounds.untag"
        } else {
            "amdcc.bounds.untag.flat"
        };
        let arguments = [
            access.pointer(),
            helpers.truth(may_lack_tag),
            table,
            count,
            skip,
            len,
            self.site(access),
        ];
        access.instruction.set_operand(access.operand, helpers.call(&at, name, &arguments));
    }

    /// A constant `%amdcc.Site`.
    fn site(&self, access: Access<'m>) -> Value<'m> {
        let helpers = self.helpers;
        let (file, line, column) = match access.instruction.position() {
            Some(at) => (helpers.text(&at.file), at.line, at.column),
            None => (helpers.no_text(), 0, 0),
        };
        let is_write = (access.direction == Direction::Write).into();
        let [line, column, is_write] = [line, column, is_write].map(|it| helpers.int(it));
        let site = Value::structure(&[file, line, column, is_write], Packing::Aligned);
        helpers.constant("amdcc.bounds.site", site)
    }
}
