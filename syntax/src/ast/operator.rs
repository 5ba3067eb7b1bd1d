//! Operators. The typed tree uses the same ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Complement,
    Not,
    Dereference,
    AddressOf,
    /// GNU's `__real__`
    RealPart,
    /// GNU's `__imag__`
    ImaginaryPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Arithmetic(ArithmeticOp),
    Compare(CompareOp),
    Logical(LogicalOp),
    Assign,
    CompoundAssign(ArithmeticOp),
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithmeticOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
}

/// Which way `++` and `--` go, or a pointer moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// Which value an expression that changes its operand has: `++a` and `a += b` yield the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yields {
    Old,
    New,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Negate => "-",
            UnaryOp::Complement => "~",
            UnaryOp::Not => "!",
            UnaryOp::Dereference => "*",
            UnaryOp::AddressOf => "&",
            UnaryOp::RealPart => "__real__",
            UnaryOp::ImaginaryPart => "__imag__",
        }
    }
}

impl BinaryOp {
    /// A compound assignment is spelled as its operation.
    pub fn spelling(self) -> &'static str {
        match self {
            BinaryOp::Arithmetic(op) | BinaryOp::CompoundAssign(op) => op.spelling(),
            BinaryOp::Compare(op) => op.spelling(),
            BinaryOp::Logical(op) => op.spelling(),
            BinaryOp::Assign => "=",
            BinaryOp::Comma => ",",
        }
    }
}

impl ArithmeticOp {
    pub fn spelling(self) -> &'static str {
        match self {
            ArithmeticOp::Add => "+",
            ArithmeticOp::Subtract => "-",
            ArithmeticOp::Multiply => "*",
            ArithmeticOp::Divide => "/",
            ArithmeticOp::Remainder => "%",
            ArithmeticOp::ShiftLeft => "<<",
            ArithmeticOp::ShiftRight => ">>",
            ArithmeticOp::And => "&",
            ArithmeticOp::Or => "|",
            ArithmeticOp::Xor => "^",
        }
    }

    pub fn is_shift(self) -> bool {
        matches!(self, ArithmeticOp::ShiftLeft | ArithmeticOp::ShiftRight)
    }

    pub fn takes_floats(self) -> bool {
        use ArithmeticOp::{Add, Divide, Multiply, Subtract};
        matches!(self, Add | Subtract | Multiply | Divide)
    }
}

impl CompareOp {
    pub fn spelling(self) -> &'static str {
        match self {
            CompareOp::Equal => "==",
            CompareOp::NotEqual => "!=",
            CompareOp::Less => "<",
            CompareOp::LessEqual => "<=",
            CompareOp::Greater => ">",
            CompareOp::GreaterEqual => ">=",
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, CompareOp::Equal | CompareOp::NotEqual)
    }
}

impl LogicalOp {
    pub fn spelling(self) -> &'static str {
        match self {
            LogicalOp::And => "&&",
            LogicalOp::Or => "||",
        }
    }
}

impl Direction {
    pub fn spelling(self) -> &'static str {
        match self {
            Direction::Up => "++",
            Direction::Down => "--",
        }
    }
}
