//! A random variable of vectors: where it lives, its type and its dimensions.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Local,
    Private,
    StaticInProgram,
    StaticInKernel,
    Visible,
    /// `const` at program scope.
    ReadOnly,
    Constant,
}

pub(crate) struct Variable {
    pub name: String,
    pub home: Home,
    pub scalar: &'static str,
    pub lanes: usize,
    pub dimensions: Vec<usize>,
}

impl Variable {
    pub fn random(random: &mut Rng, name: String) -> Variable {
        use Home::*;
        let homes = [Local, Local, Local, Private, Private, StaticInProgram, StaticInKernel];
        let homes = [&homes[..], &[Visible, ReadOnly, Constant]].concat();
        Variable {
            name,
            home: pick(random, &homes),
            scalar: pick(random, &["uchar", "ushort", "uint", "uint", "ulong", "float"]),
            lanes: pick(random, &[2, 3, 3, 3, 3, 4, 4, 8]),
            dimensions: (0..pick(random, &[0, 1, 1, 2, 3])).map(|_| random.usize(1..4)).collect(),
        }
    }

    pub fn declaration(&self, random: &mut Rng) -> String {
        let qualifier = match self.home {
            Home::Local => "local ",
            Home::Private | Home::Visible => "",
            Home::StaticInProgram | Home::StaticInKernel => "static ",
            Home::ReadOnly => "const ",
            Home::Constant => "static constant ",
        };
        let dimensions: String = self.dimensions.iter().map(|size| format!("[{size}]")).collect();
        let needs_value = self.home == Home::Private || !self.is_writable();
        let initializer = match self.home != Home::Local && (needs_value || random.bool()) {
            true => format!(" = {}", self.initializer(random, &self.dimensions)),
            false => String::new(),
        };
        format!("{qualifier}{} {}{dimensions}{initializer};\n", self.vector(), self.name)
    }

    /// It may leave the last elements out.
    fn initializer(&self, random: &mut Rng, dimensions: &[usize]) -> String {
        let Some((&size, inner)) = dimensions.split_first() else {
            let lanes: Vec<_> = (0..self.lanes).map(|_| random.u8(..).to_string()).collect();
            return format!("({})({})", self.vector(), lanes.join(", "));
        };
        let elements = (0..random.usize(1..=size)).map(|_| self.initializer(random, inner));
        format!("{{{}}}", elements.collect::<Vec<_>>().join(", "))
    }

    pub fn is_at_program_scope(&self) -> bool {
        !matches!(self.home, Home::Local | Home::Private | Home::StaticInKernel)
    }

    pub fn is_writable(&self) -> bool {
        !matches!(self.home, Home::ReadOnly | Home::Constant)
    }

    pub fn space(&self) -> &'static str {
        match self.home {
            Home::Local => "local",
            Home::Private => "private",
            Home::Constant => "constant",
            Home::ReadOnly => "const global",
            Home::StaticInProgram | Home::StaticInKernel | Home::Visible => "global",
        }
    }

    pub fn vector(&self) -> String {
        format!("{}{}", self.scalar, self.lanes)
    }

    pub fn rows(&self) -> usize {
        self.dimensions.iter().product()
    }

    /// A pointer to the first vector.
    pub fn start(&self) -> String {
        format!("(({} {} *)&{})", self.space(), self.vector(), self.name)
    }

    /// An integer with the bits of one of its scalars.
    pub fn bits(&self, scalar: &str) -> String {
        if self.scalar == "float" { format!("as_uint({scalar})") } else { scalar.to_owned() }
    }
}

pub(crate) fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}
