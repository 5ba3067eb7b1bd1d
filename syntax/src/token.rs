//! Tokens: small, `Copy`, and the same from the lexer to the parser.

use amdcc_diagnostics::{Loc, Span};

use crate::{Keyword, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    pub loc: Loc,
    /// Bytes that the token covers at `loc`.
    pub len: u32,
    /// The whole spelling of an identifier or literal, prefix and quotes included.
    pub text: Symbol,
}

const _: () = assert!(size_of::<Token>() == 16);

impl Token {
    /// A token that is made and not read, and so has no flags.
    pub(crate) fn new(span: Span, kind: TokenKind, text: Symbol) -> Token {
        let len = span.end.distance_from(span.start).unwrap_or(0);
        Token { kind, flags: TokenFlags::empty(), loc: span.start, len, text }
    }

    pub fn span(&self) -> Span {
        Span::new(self.loc, self.len)
    }

    pub(crate) fn is(self, kind: impl Into<TokenKind>) -> bool {
        self.kind == kind.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    /// The preprocessor knows no keywords: the parser makes them from identifiers.
    Keyword(Keyword),
    /// A preprocessing number, which may yet turn out to be no valid literal.
    Number,
    Character,
    String,
    Punct(Punct),
    /// A pragma left to the parser. The tokens after its name follow, then [`TokenKind::PragmaEnd`].
    Pragma(PragmaKind),
    PragmaEnd,
    /// Text that is no token of C, such as `@` or an unclosed quote. By the time it reaches the
    /// parser it has been reported.
    Invalid,
    End,
}

impl From<Punct> for TokenKind {
    fn from(punct: Punct) -> TokenKind {
        TokenKind::Punct(punct)
    }
}

impl From<Keyword> for TokenKind {
    fn from(keyword: Keyword) -> TokenKind {
        TokenKind::Keyword(keyword)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PragmaKind {
    /// `#pragma unroll`, with macros expanded in its count.
    Unroll,
    /// `#pragma nounroll`
    NoUnroll,
    /// `#pragma clang loop`, with macros expanded.
    ClangLoop,
    /// `#pragma unroll_and_jam`, with macros expanded.
    UnrollAndJam,
    /// `#pragma nounroll_and_jam`
    NoUnrollAndJam,
    /// `#pragma weak`
    Weak,
    /// `#pragma redefine_extname`
    Rename,
    /// `#pragma GCC visibility`
    Visibility,
    /// `#pragma clang optimize`
    Optimize,
    /// `#pragma clang attribute`, with macros expanded.
    Attribute,
    /// One that changes layout or placement in a way that amdcc does not have.
    Unsupported,
    /// `#pragma clang fp`
    ClangFp,
    /// `#pragma STDC FP_CONTRACT` and `#pragma OPENCL FP_CONTRACT`
    FpContract,
    /// `#pragma OPENCL EXTENSION`
    Extension,
    /// `#pragma pack`, with macros expanded.
    Pack,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TokenFlags: u8 {
        const LINE_START = 1;
        const SPACE_BEFORE = 1 << 1;
        /// Names a macro, but was met inside that macro's own expansion (C17 6.10.3.4p2).
        const NEVER_EXPAND = 1 << 2;
    }
}

impl TokenFlags {
    /// The flags that tell what stands before a token. The first of a line has both.
    pub(crate) const SPACING: TokenFlags = TokenFlags::LINE_START.union(TokenFlags::SPACE_BEFORE);
}

macro_rules! punctuators {
    ($($name:ident $spelling:literal)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Punct { $($name),+ }

        impl Punct {
            pub fn spelling(self) -> &'static str {
                match self { $(Punct::$name => $spelling),+ }
            }
        }
    };
}

punctuators! {
    OpenParen "("  CloseParen ")"  OpenBracket "["  CloseBracket "]"  OpenBrace "{"  CloseBrace "}"
    Dot "."  Arrow "->"  Ellipsis "..."  Comma ","  Colon ":"  Semicolon ";"  Question "?"
    Plus "+"  Minus "-"  Star "*"  Slash "/"  Percent "%"  PlusPlus "++"  MinusMinus "--"
    Amp "&"  Pipe "|"  Caret "^"  Tilde "~"  ShiftLeft "<<"  ShiftRight ">>"
    Bang "!"  AmpAmp "&&"  PipePipe "||"
    Less "<"  Greater ">"  LessEqual "<="  GreaterEqual ">="  EqualEqual "=="  BangEqual "!="
    Equal "="  PlusEqual "+="  MinusEqual "-="  StarEqual "*="  SlashEqual "/="  PercentEqual "%="
    AmpEqual "&="  PipeEqual "|="  CaretEqual "^="  ShiftLeftEqual "<<="  ShiftRightEqual ">>="
    Hash "#"  HashHash "##"
}
