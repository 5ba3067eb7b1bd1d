//! Reads type layouts from libclang, which is loaded at run time.

#![allow(unsafe_code, reason = "this file is the boundary to libclang's C API")]

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};
use std::ptr;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, ensure};
use clang_sys::*;

use super::layout::{Layout, Member};
use crate::clang::{Clang, cc1_flags};
use crate::job::Job;

pub fn layouts(job: &Job, clang: &Clang) -> Result<BTreeSet<Layout>> {
    load()?;
    let arguments = arguments(job, clang).into_iter().map(CString::new);
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    let count = pointers.len().try_into()?;
    // SAFETY: The library is loaded, the arguments outlive the call, and every cursor is used
    // before its unit is disposed of.
    unsafe {
        let index = clang_createIndex(0, 0);
        let no_files = ptr::null_mut();
        let unit = clang_parseTranslationUnit(
            index,
            ptr::null(),
            pointers.as_ptr(),
            count,
            no_files,
            0,
            0,
        );
        ensure!(!unit.is_null(), "libclang cannot parse the unit");
        let mut declarations = Vec::new();
        let root = clang_getTranslationUnitCursor(unit);
        clang_visitChildren(root, collect_declaration, (&raw mut declarations).cast());
        let layouts = declarations.into_iter().filter_map(|cursor| layout(cursor)).collect();
        clang_disposeTranslationUnit(unit);
        clang_disposeIndex(index);
        Ok(layouts)
    }
}

/// clang-sys takes the newest libclang that it finds, and keeps it for each thread apart.
fn load() -> Result<()> {
    static LIBRARY: LazyLock<Result<Arc<SharedLibrary>, String>> =
        LazyLock::new(|| load_manually().map(Arc::new));
    set_library(Some(LIBRARY.clone().map_err(|reason| anyhow!(reason))?));
    // SAFETY: The library is loaded, and the string is new.
    let version = unsafe { take_string(clang_getClangVersion()) };
    ensure!(version.contains("version 22."), "found {version}; set LIBCLANG_PATH to libclang 22");
    Ok(())
}

/// libclang takes the driver's flags, so each flag of `-cc1` is passed on.
fn arguments(job: &Job, clang: &Clang) -> Vec<String> {
    let own = [
        "--target=amdgcn-amd-amdhsa".to_owned(),
        "-nogpulib".to_owned(),
        "-nostdlibinc".to_owned(),
        format!("-resource-dir={}", clang.resource_directory.display()),
        job.directory.join(&job.file).display().to_string(),
    ];
    let mut flags = cc1_flags(&job.without_action());
    flags.extend(["-working-directory".to_owned(), job.directory.display().to_string()]);
    own.into_iter().chain(flags.into_iter().flat_map(|flag| ["-Xclang".to_owned(), flag])).collect()
}

extern "C" fn collect_declaration(
    cursor: CXCursor,
    _: CXCursor,
    list: CXClientData,
) -> CXChildVisitResult {
    if [CXCursor_StructDecl, CXCursor_UnionDecl, CXCursor_TypedefDecl].contains(&cursor.kind) {
        collect(cursor, list);
    }
    CXChildVisit_Recurse
}

extern "C" fn collect(cursor: CXCursor, list: CXClientData) -> CXVisitorResult {
    // SAFETY: Each visit is given a vector of cursors that nothing else uses meanwhile.
    unsafe { (*list.cast::<Vec<CXCursor>>()).push(cursor) };
    CXVisit_Continue
}

/// # Safety
///
/// The declaration's unit must be alive.
unsafe fn layout(declaration: CXCursor) -> Option<Layout> {
    // SAFETY: The caller keeps the unit alive.
    unsafe {
        let ty = clang_getCursorType(declaration);
        let kind = clang_getCanonicalType(ty).kind;
        let is_left_out = clang_Cursor_isAnonymous(declaration) != 0
            || clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)) != 0
            || [CXType_FunctionProto, CXType_FunctionNoProto].contains(&kind);
        let size = clang_Type_getSizeOf(ty).try_into().ok().filter(|_| !is_left_out)?;
        Some(Layout {
            name: take_string(clang_getCursorSpelling(declaration)),
            size,
            align: clang_Type_getAlignOf(ty).try_into().ok()?,
            members: members(ty),
        })
    }
}

/// # Safety
///
/// The type's unit must be alive.
unsafe fn members(ty: CXType) -> Vec<Member> {
    let mut fields: Vec<CXCursor> = Vec::new();
    // SAFETY: The caller keeps the unit alive.
    unsafe {
        clang_Type_visitFields(clang_getCanonicalType(ty), collect, (&raw mut fields).cast());
        let member = |field| {
            let ty = clang_getCursorType(field);
            let is_anonymous =
                clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(ty)) != 0;
            let name = take_string(clang_getCursorSpelling(field));
            Member {
                name: if is_anonymous { String::new() } else { name },
                bit_offset: clang_Cursor_getOffsetOfField(field).cast_unsigned(),
                bit_width: clang_getFieldDeclBitWidth(field).try_into().ok(),
                members: if is_anonymous { members(ty) } else { Vec::new() },
            }
        };
        fields.into_iter().map(member).collect()
    }
}

/// # Safety
///
/// `string` must not have been disposed of.
unsafe fn take_string(string: CXString) -> String {
    // SAFETY: The text is copied before the string is disposed of.
    unsafe {
        let text = CStr::from_ptr(clang_getCString(string)).to_string_lossy().into_owned();
        clang_disposeString(string);
        text
    }
}
