//! Stands in for libLLVM at link time.
//!
//! Each listed C function is defined here as one jump through a slot, and [`bind`] fills the slots
//! from the loaded library. A jump leaves the arguments alone, so no signature is needed, and the
//! linker names any function that is used but not listed. The slots start as zeros and the names
//! are one string, so a process that never loads LLVM has nothing to relocate.

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use libloading::Library;

/// Points every slot into `library`, which must never be unloaded, or names a function it lacks.
pub(crate) fn bind(library: &Library) -> Result<(), &'static str> {
    for (slot, name) in SLOTS.iter().zip(NAMES.split_inclusive('\0')) {
        // SAFETY: the symbol is taken as a bare address, which claims nothing about its type.
        let address = unsafe { library.get::<*mut c_void>(name.as_bytes()) };
        slot.store(*address.map_err(|_| name.trim_end_matches('\0'))?, Ordering::Release);
    }
    Ok(())
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
macro_rules! jump_through_slot {
    ($offset:expr) => {
        std::arch::naked_asm!("jmp qword ptr [rip + {} + {}]", sym SLOTS, const $offset)
    };
}

// The procedure call standard sets x16 aside for stubs like this one.
#[cfg(all(target_os = "linux", target_arch = "aarch64"))]
macro_rules! jump_through_slot {
    ($offset:expr) => {
        std::arch::naked_asm!(
            "adrp x16, {0} + {1}",
            "ldr x16, [x16, :lo12:{0} + {1}]",
            "br x16",
            sym SLOTS,
            const $offset,
        )
    };
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
compile_error!("amdcc builds on Linux, for x86-64 and AArch64");

macro_rules! functions {
    ($($name:ident)+) => {
        #[allow(clippy::enum_variant_names)]
        enum Slot { $($name,)+ Count }

        const NAMES: &str = concat!($(stringify!($name), "\0"),+);

        static SLOTS: [AtomicPtr<c_void>; Slot::Count as usize] =
            [const { AtomicPtr::new(ptr::null_mut()) }; _];

        $(
            // SAFETY: libLLVM is not linked, so the name is free. The jump keeps the stack and
            // every argument register, and an `Llvm` exists only once the slot is filled.
            #[unsafe(naked)]
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name() {
                jump_through_slot!(Slot::$name as usize * size_of::<AtomicPtr<c_void>>())
            }
        )+
    };
}

functions! {
    LLVMABIAlignmentOfType LLVMABISizeOfType LLVMAddAlias2 LLVMAddAttributeAtIndex
    LLVMAddCallSiteAttribute LLVMAddCase LLVMAddDestination LLVMAddFunction LLVMAddGlobal
    LLVMAddGlobalInAddressSpace LLVMAddIncoming LLVMAddModuleFlag LLVMAddNamedMetadataOperand
    LLVMAliasGetAliasee LLVMAlignOf LLVMAppendBasicBlockInContext LLVMAppendExistingBasicBlock
    LLVMArrayType LLVMArrayType2 LLVMBFloatTypeInContext LLVMBasicBlockAsValue LLVMBlockAddress
    LLVMBuildAShr LLVMBuildAdd LLVMBuildAddrSpaceCast LLVMBuildAggregateRet LLVMBuildAlloca
    LLVMBuildAnd LLVMBuildArrayAlloca LLVMBuildAtomicCmpXchg LLVMBuildAtomicCmpXchgSyncScope
    LLVMBuildAtomicRMW LLVMBuildAtomicRMWSyncScope LLVMBuildBinOp LLVMBuildBitCast LLVMBuildBr
    LLVMBuildCall2 LLVMBuildCallWithOperandBundles LLVMBuildCast LLVMBuildCondBr LLVMBuildExactSDiv
    LLVMBuildExtractElement LLVMBuildExtractValue LLVMBuildFAdd LLVMBuildFCmp LLVMBuildFDiv
    LLVMBuildFMul LLVMBuildFNeg LLVMBuildFPCast LLVMBuildFPExt LLVMBuildFPToSI LLVMBuildFPToUI
    LLVMBuildFPTrunc LLVMBuildFRem LLVMBuildFSub LLVMBuildFence LLVMBuildFenceSyncScope
    LLVMBuildFreeze LLVMBuildGEP2 LLVMBuildGEPWithNoWrapFlags LLVMBuildGlobalString
    LLVMBuildGlobalStringPtr LLVMBuildICmp LLVMBuildInBoundsGEP2 LLVMBuildIndirectBr
    LLVMBuildInsertElement LLVMBuildInsertValue LLVMBuildIntCast LLVMBuildIntCast2 LLVMBuildIntToPtr
    LLVMBuildIsNotNull LLVMBuildIsNull LLVMBuildLShr LLVMBuildLoad2 LLVMBuildMemCpy LLVMBuildMemMove
    LLVMBuildMemSet LLVMBuildMul LLVMBuildNSWAdd LLVMBuildNSWMul LLVMBuildNSWNeg LLVMBuildNSWSub
    LLVMBuildNUWAdd LLVMBuildNUWMul LLVMBuildNUWNeg LLVMBuildNUWSub LLVMBuildNeg LLVMBuildNot
    LLVMBuildOr LLVMBuildPhi LLVMBuildPointerCast LLVMBuildPtrDiff2 LLVMBuildPtrToInt LLVMBuildRet
    LLVMBuildRetVoid LLVMBuildSDiv LLVMBuildSExt LLVMBuildSExtOrBitCast LLVMBuildSIToFP
    LLVMBuildSRem LLVMBuildSelect LLVMBuildShl LLVMBuildShuffleVector LLVMBuildStore
    LLVMBuildStructGEP2 LLVMBuildSub LLVMBuildSwitch LLVMBuildTrunc LLVMBuildTruncOrBitCast
    LLVMBuildUDiv LLVMBuildUIToFP LLVMBuildURem LLVMBuildUnreachable LLVMBuildVAArg LLVMBuildXor
    LLVMBuildZExt LLVMBuildZExtOrBitCast LLVMByteOrder LLVMCallFrameAlignmentOfType
    LLVMCanValueUseFastMathFlags LLVMClearInsertionPosition LLVMCloneModule LLVMConstAdd
    LLVMConstAddrSpaceCast LLVMConstAllOnes LLVMConstArray LLVMConstArray2 LLVMConstBitCast
    LLVMConstDataArray LLVMConstExtractElement LLVMConstGEP2
    LLVMConstGEPWithNoWrapFlags LLVMConstInBoundsGEP2 LLVMConstInsertElement LLVMConstInt
    LLVMConstIntGetSExtValue LLVMConstIntGetZExtValue LLVMConstIntOfArbitraryPrecision
    LLVMConstIntOfStringAndSize LLVMConstIntToPtr LLVMConstNSWAdd LLVMConstNSWNeg LLVMConstNSWSub
    LLVMConstNUWAdd LLVMConstNUWNeg LLVMConstNUWSub LLVMConstNamedStruct LLVMConstNeg LLVMConstNot
    LLVMConstNull LLVMConstPointerCast LLVMConstPointerNull LLVMConstPtrToInt LLVMConstReal
    LLVMConstRealGetDouble LLVMConstRealOfStringAndSize LLVMConstShuffleVector
    LLVMConstStringInContext LLVMConstStringInContext2 LLVMConstStructInContext LLVMConstSub
    LLVMConstTrunc LLVMConstTruncOrBitCast LLVMConstVector LLVMConstXor LLVMContextCreate
    LLVMContextDispose LLVMContextSetDiagnosticHandler
    LLVMCopyStringRepOfTargetData LLVMCountBasicBlocks LLVMCountIncoming LLVMCountParamTypes
    LLVMCountParams LLVMCountStructElementTypes LLVMCreateBuilderInContext
    LLVMCreateDIBuilder LLVMCreateDIBuilderDisallowUnresolved
    LLVMCreateEnumAttribute LLVMCreateMemoryBufferWithMemoryRange
    LLVMCreateMemoryBufferWithContentsOfFile
    LLVMCreateMemoryBufferWithMemoryRangeCopy LLVMCreateMessage LLVMCreateOperandBundle
    LLVMCreatePassBuilderOptions LLVMCreateStringAttribute LLVMCreateTargetData
    LLVMCreateTargetDataLayout LLVMCreateTargetMachine LLVMCreateTypeAttribute
    LLVMDIBuilderCreateBitFieldMemberType LLVMDIBuilderCreateForwardDecl
    LLVMDIBuilderCreateLexicalBlockFile LLVMDIBuilderCreateQualifiedType
    LLVMDIBuilderCreateReplaceableCompositeType LLVMDIBuilderCreateVectorType
    LLVMDIBuilderCreateArrayType LLVMDIBuilderCreateAutoVariable LLVMDIBuilderCreateBasicType
    LLVMDIBuilderCreateCompileUnit LLVMDIBuilderCreateConstantValueExpression
    LLVMDIBuilderCreateDebugLocation LLVMDIBuilderCreateEnumerationType
    LLVMDIBuilderCreateEnumerator LLVMDIBuilderCreateExpression LLVMDIBuilderCreateFile
    LLVMDIBuilderCreateFunction LLVMDIBuilderCreateGlobalVariableExpression
    LLVMDIBuilderCreateLexicalBlock LLVMDIBuilderCreateMemberType LLVMDIBuilderCreateNameSpace
    LLVMDIBuilderCreateParameterVariable LLVMDIBuilderCreatePointerType
    LLVMDIBuilderCreateReferenceType LLVMDIBuilderCreateStructType LLVMDIBuilderCreateSubroutineType
    LLVMDIBuilderCreateTypedef LLVMDIBuilderCreateUnionType LLVMDIBuilderFinalize
    LLVMDIBuilderGetOrCreateSubrange LLVMDIBuilderInsertDbgValueRecordBefore
    LLVMDIBuilderInsertDeclareRecordAtEnd LLVMDIBuilderInsertDeclareRecordBefore
    LLVMDILocationGetColumn LLVMDILocationGetLine LLVMDILocationGetScope LLVMDITypeGetAlignInBits
    LLVMDITypeGetOffsetInBits LLVMDITypeGetSizeInBits LLVMDebugMetadataVersion LLVMDeleteBasicBlock
    LLVMDeleteFunction LLVMDeleteGlobal LLVMDeleteInstruction LLVMDisposeBuilder
    LLVMDisposeDIBuilder LLVMDisposeExecutionEngine LLVMDisposeMemoryBuffer LLVMDisposeMessage
    LLVMDisposeModule LLVMDisposeOperandBundle LLVMDisposePassBuilderOptions LLVMDisposeTargetData
    LLVMDisposeTargetMachine LLVMDisposeValueMetadataEntries LLVMDoubleTypeInContext
    LLVMElementAtOffset LLVMFP128TypeInContext LLVMFloatTypeInContext LLVMFunctionType
    LLVMGetThreadLocalMode LLVMGlobalEraseMetadata LLVMSetThreadLocalMode
    LLVMGEPGetNoWrapFlags LLVMGEPSetNoWrapFlags
    LLVMGetAggregateElement LLVMGetAlignment LLVMGetAllocatedType LLVMGetArrayLength
    LLVMGetArrayLength2 LLVMGetAsString LLVMGetAtomicRMWBinOp LLVMGetAtomicSyncScopeID
    LLVMGetAttributeCountAtIndex LLVMGetAttributesAtIndex LLVMGetBasicBlockName
    LLVMGetBasicBlockParent LLVMGetBasicBlockTerminator LLVMGetBasicBlocks
    LLVMGetBitcodeModuleInContext2
    LLVMGetBlockAddressBasicBlock LLVMGetBufferSize LLVMGetBufferStart LLVMGetCallSiteAttributeCount
    LLVMGetCallSiteAttributes LLVMGetCallSiteEnumAttribute LLVMGetCallSiteStringAttribute
    LLVMGetCalledFunctionType LLVMGetCalledValue LLVMGetCmpXchgSuccessOrdering LLVMGetComdat LLVMGetCmpXchgFailureOrdering
    LLVMGetComdatSelectionKind LLVMGetConstOpcode LLVMGetCurrentDebugLocation2 LLVMGetDataLayoutStr
    LLVMGetDebugLocColumn LLVMGetDebugLocFilename LLVMGetDebugLocLine LLVMGetDiagInfoDescription
    LLVMGetDiagInfoSeverity LLVMGetElementAsConstant LLVMGetElementType LLVMGetEnumAttributeAtIndex
    LLVMGetEnumAttributeKind LLVMGetEnumAttributeKindForName LLVMGetEnumAttributeValue
    LLVMGetErrorMessage LLVMGetExact LLVMGetFCmpPredicate LLVMGetFastMathFlags
    LLVMGetFirstBasicBlock LLVMGetFirstFunction LLVMGetFirstGlobal LLVMGetFirstInstruction
    LLVMGetFirstGlobalAlias LLVMGetNextGlobalAlias
    LLVMGetFirstParam LLVMGetFirstUse LLVMGetFunctionCallConv LLVMGetGEPSourceElementType
    LLVMGetGlobalParent LLVMGetICmpPredicate LLVMGetICmpSameSign LLVMGetIncomingBlock
    LLVMGetIncomingValue LLVMGetIndices LLVMGetInitializer LLVMGetInlineAsm LLVMGetInsertBlock
    LLVMGetDINodeTag LLVMGetInlineAsmAsmString LLVMGetInlineAsmConstraintString
    LLVMGetInstructionCallConv LLVMGetInstructionOpcode LLVMGetInstructionParent LLVMGetIntTypeWidth
    LLVMGetIntrinsicDeclaration LLVMGetIntrinsicID LLVMGetIsDisjoint LLVMGetLastBasicBlock
    LLVMGetLastEnumAttributeKind LLVMGetLastFunction LLVMGetLastGlobal LLVMGetLastInstruction
    LLVMGetLastParam LLVMGetLinkage LLVMGetMDKindIDInContext LLVMGetMDNodeNumOperands
    LLVMGetMDNodeOperands LLVMGetMDString LLVMGetMaskValue LLVMGetMetadata LLVMGetModuleContext
    LLVMGetModuleDataLayout LLVMGetModuleDebugMetadataVersion LLVMGetModuleFlag
    LLVMGetModuleIdentifier LLVMGetNNeg LLVMGetNSW LLVMGetNUW LLVMGetNamedFunction
    LLVMGetNamedGlobal LLVMGetNamedMetadataNumOperands LLVMGetNamedMetadataOperands
    LLVMGetNextBasicBlock LLVMGetNextFunction LLVMGetNextGlobal LLVMGetNextInstruction
    LLVMGetNextParam LLVMGetNextUse LLVMGetNumArgOperands LLVMGetNumIndices LLVMGetNumMaskElements
    LLVMGetNumOperandBundleArgs LLVMGetNumOperandBundles LLVMGetNumOperands LLVMGetNumSuccessors
    LLVMGetOperand LLVMGetOperandBundleArgAtIndex LLVMGetOperandBundleAtIndex
    LLVMGetOperandBundleTag LLVMGetOperandUse LLVMGetOrInsertComdat LLVMGetOrdering LLVMGetParam
    LLVMGetParamParent LLVMGetParamTypes LLVMGetParams LLVMGetPointerAddressSpace LLVMGetPoison
    LLVMGetPreviousBasicBlock LLVMGetPreviousFunction LLVMGetPreviousGlobal
    LLVMGetPreviousInstruction LLVMGetReturnType LLVMGetSection LLVMGetSourceFileName
    LLVMGetStringAttributeAtIndex LLVMGetStringAttributeKind LLVMGetStringAttributeValue
    LLVMGetStructElementTypes LLVMGetStructName LLVMGetSubprogram LLVMGetSuccessor
    LLVMGetSwitchCaseValue LLVMGetSyncScopeID LLVMGetTailCallKind LLVMGetTarget
    LLVMGetTargetFromName LLVMGetTargetFromTriple LLVMGetTargetMachineCPU
    LLVMGetTargetMachineFeatureString LLVMGetTargetMachineTarget LLVMGetTargetMachineTriple
    LLVMGetTargetName LLVMGetTypeAttributeValue LLVMGetTypeByName2 LLVMGetTypeContext
    LLVMGetTypeKind LLVMGetUndef LLVMGetUnnamedAddress LLVMGetUsedValue LLVMGetUser LLVMGetValueKind
    LLVMGetValueName2 LLVMGetVectorSize LLVMGetVersion LLVMGetVisibility LLVMGetVolatile
    LLVMGlobalCopyAllMetadata LLVMGlobalGetValueType LLVMGlobalSetMetadata LLVMHalfTypeInContext
    LLVMHasMetadata LLVMInitializeAMDGPUAsmParser LLVMInitializeAMDGPUAsmPrinter
    LLVMInitializeAMDGPUTarget LLVMInitializeAMDGPUTargetInfo LLVMInitializeAMDGPUTargetMC
    LLVMInsertBasicBlockInContext LLVMInsertIntoBuilder LLVMInsertIntoBuilderWithName
    LLVMInstallFatalErrorHandler LLVMInstructionClone LLVMInstructionEraseFromParent
    LLVMInstructionGetDebugLoc LLVMInstructionRemoveFromParent LLVMInstructionSetDebugLoc
    LLVMInt128TypeInContext LLVMInt16TypeInContext LLVMInt1TypeInContext LLVMInt32TypeInContext
    LLVMInt64TypeInContext LLVMInt8TypeInContext LLVMIntPtrTypeForASInContext
    LLVMIntPtrTypeInContext LLVMIntTypeInContext LLVMIntrinsicIsOverloaded LLVMIsABasicBlock
    LLVMIsACallInst LLVMIsAConstantArray LLVMIsAConstantDataArray LLVMIsAConstantDataVector
    LLVMIsAConstantInt LLVMIsAConstantVector LLVMIsAFunction LLVMIsAInstruction LLVMIsAMDNode
    LLVMIsAMDString LLVMIsAPHINode LLVMIsATerminatorInst LLVMIsAValueAsMetadata LLVMIsConditional
    LLVMIsConstant LLVMIsConstantString LLVMIsDeclaration LLVMIsEnumAttribute
    LLVMIsExternallyInitialized LLVMIsFunctionVarArg LLVMIsGlobalConstant LLVMIsInBounds LLVMIsNull
    LLVMIsOpaqueStruct LLVMIsPackedStruct LLVMIsPoison LLVMIsStringAttribute LLVMIsTailCall
    LLVMIsTypeAttribute LLVMIsUndef LLVMLinkModules2 LLVMLookupIntrinsicID LLVMMDNodeInContext2
    LLVMMDStringInContext2 LLVMMetadataAsValue LLVMMetadataReplaceAllUsesWith
    LLVMMetadataTypeInContext LLVMModuleCreateWithNameInContext LLVMMoveBasicBlockAfter
    LLVMMoveBasicBlockBefore LLVMNormalizeTargetTriple LLVMOffsetOfElement LLVMParseIRInContext2
    LLVMParseCommandLineOptions
    LLVMPassBuilderOptionsSetCallGraphProfile LLVMPassBuilderOptionsSetLoopInterleaving
    LLVMPassBuilderOptionsSetLoopUnrolling LLVMPassBuilderOptionsSetLoopVectorization
    LLVMPassBuilderOptionsSetMergeFunctions LLVMPassBuilderOptionsSetSLPVectorization
    LLVMPassBuilderOptionsSetVerifyEach LLVMPointerSize LLVMPointerSizeForAS
    LLVMPointerTypeInContext LLVMPointerTypeIsOpaque LLVMPositionBuilder LLVMPositionBuilderAtEnd
    LLVMPositionBuilderBefore LLVMPreferredAlignmentOfGlobal LLVMPreferredAlignmentOfType
    LLVMPrintModuleToString LLVMPrintTypeToString LLVMPrintValueToString
    LLVMRemoveBasicBlockFromParent LLVMRemoveCallSiteEnumAttribute LLVMRemoveCallSiteStringAttribute
    LLVMRemoveEnumAttributeAtIndex LLVMRemoveStringAttributeAtIndex LLVMReplaceAllUsesWith
    LLVMRunPasses LLVMRunPassesOnFunction LLVMScalableVectorType LLVMSetAlignment
    LLVMSetAtomicSyncScopeID LLVMSetComdat LLVMSetComdatSelectionKind LLVMSetCurrentDebugLocation2
    LLVMSetDataLayout LLVMSetExact LLVMSetExternallyInitialized LLVMSetFastMathFlags
    LLVMSetFunctionCallConv LLVMSetGlobalConstant LLVMSetICmpSameSign LLVMSetInitializer
    LLVMSetInstrParamAlignment LLVMSetInstructionCallConv LLVMSetIsDisjoint LLVMSetIsInBounds
    LLVMSetLinkage LLVMSetMetadata LLVMSetModuleIdentifier LLVMSetModuleInlineAsm2 LLVMSetNNeg
    LLVMSetNSW LLVMSetNUW LLVMSetOperand LLVMSetOrdering LLVMSetParamAlignment LLVMSetSection
    LLVMSetSourceFileName LLVMSetSubprogram LLVMSetTailCall LLVMSetTailCallKind LLVMSetTarget
    LLVMSetTargetMachineAsmVerbosity LLVMSetUnnamedAddress LLVMSetValueName2 LLVMSetVisibility
    LLVMSetVolatile LLVMSetWeak LLVMSizeOf LLVMSizeOfTypeInBits LLVMStoreSizeOfType
    LLVMStripModuleDebugInfo LLVMStructCreateNamed LLVMStructGetTypeAtIndex LLVMStructSetBody
    LLVMStructTypeInContext LLVMTargetExtTypeInContext
    LLVMTargetMachineEmitToMemoryBuffer LLVMTemporaryMDNode LLVMTypeIsSized
    LLVMTypeOf LLVMValueAsBasicBlock LLVMValueAsMetadata LLVMValueIsBasicBlock
    LLVMValueMetadataEntriesGetKind LLVMValueMetadataEntriesGetMetadata LLVMVectorType
    LLVMVerifyFunction LLVMVerifyModule LLVMVoidTypeInContext LLVMWriteBitcodeToMemoryBuffer
}
