//! Writes a random kernel of vectors, swizzles, conversions and operators.
//!
//! Every result is defined to the bit. Signed operands are shifted right until they cannot
//! overflow, divisors are odd, and floats are brought into range before they become integers.
//! Floats meet only operations that round correctly, and a NaN's bits are never looked at.

use fastrand::Rng;

use super::vector_type::{Kind, LANES, Repeats, Type, swizzle};

/// The `ulong`s that each work-item reads.
pub(super) const INPUTS: usize = 32;

/// Each work-item writes a hash of the variable that a statement changed, after each statement.
pub(super) const RESULTS: usize = 24;

const VARIABLES: usize = 8;
const DEPTH: u32 = 3;

struct Generator {
    random: Rng,
    /// Each is an lvalue: a variable, a member, or an element of an array.
    places: Vec<(String, Type)>,
    functions: Vec<String>,
}

pub(super) fn kernel(random: Rng) -> String {
    let mut generator = Generator { random, places: Vec::new(), functions: Vec::new() };
    let mut lines: Vec<_> = (0..VARIABLES).map(|index| generator.declaration(index)).collect();
    for index in 0..RESULTS {
        let (place, ty) = generator.place();
        lines.push(generator.statement(&place, ty));
        lines.push(format!("out[{index}] = {};", hash(&place, ty)));
    }
    format!(
        "#pragma OPENCL FP_CONTRACT OFF\n{}\n\
         kernel void program(global ulong *out, global const ulong *in) {{\n  \
           in += get_global_id(0) * {INPUTS};\n  \
           out += get_global_id(0) * {RESULTS};\n  \
           {}\n}}\n",
        generator.functions.join("\n"),
        lines.join("\n  "),
    )
}

fn hash(place: &str, ty: Type) -> String {
    let bits = ty.with_kind(Kind::Unsigned).with_lanes(1);
    (0..ty.lanes).fold("0".to_owned(), |hash, lane| {
        let value = if ty.lanes == 1 { place.to_owned() } else { format!("{place}.s{lane:x}") };
        match ty.kind {
            Kind::Float => {
                format!("({hash}) * 31UL + ({value} == {value} ? as_{bits}({value}) : 1)")
            }
            _ => format!("({hash}) * 31UL + {value}"),
        }
    })
}

impl Generator {
    fn declaration(&mut self, index: usize) -> String {
        let ty = Type::random(&mut self.random);
        let (name, [first, second]) = (format!("v{index}"), [(); 2].map(|()| self.input(ty)));
        let (place, text) = match self.random.u8(..4) {
            0 => (
                format!("{name}[in[{index}] & 1]"),
                format!("{ty} {name}[] = {{{first}, {second}}};"),
            ),
            1 => (
                format!("{name}.m"),
                format!("struct {{ char c; {ty} m; }} {name} = {{1, {first}}};"),
            ),
            2 => (format!("(*p{index})"), format!("{ty} {name} = {first}, *p{index} = &{name};")),
            _ => (name.clone(), format!("{ty} {name} = {first};")),
        };
        self.places.push((place, ty));
        text
    }

    fn statement(&mut self, place: &str, ty: Type) -> String {
        let assignment = self.assignment(place, ty);
        let input = self.random.usize(..INPUTS);
        match self.random.u8(..6) {
            0 => format!("if (in[{input}] & 1) {assignment} else {}", self.assignment(place, ty)),
            1 => format!("for (uint i = in[{input}] & 3; i > 0; i--) {assignment}"),
            _ => assignment,
        }
    }

    fn assignment(&mut self, place: &str, whole: Type) -> String {
        let (mut target, mut ty) = (place.to_owned(), whole);
        if whole.lanes > 1 && self.random.u8(..4) > 0 {
            ty.lanes = self.lanes(whole.lanes);
            target += &swizzle(&mut self.random, whole.lanes, ty.lanes, Repeats::Forbidden);
        }
        let operator = self.pick(match ty.kind {
            Kind::Signed => &["=", "=", "^=", "|=", ">>="],
            Kind::Unsigned => &["=", "=", "+=", "-=", "^=", "&=", "++", "--"],
            Kind::Float => &["=", "=", "+=", "-=", "*="],
        });
        match operator {
            "++" => format!("{target}++;"),
            "--" => format!("--{target};"),
            _ => format!("{target} {operator} {};", self.operand(ty, DEPTH)),
        }
    }

    /// A value of type `ty`, or sometimes a scalar that is widened to it.
    fn operand(&mut self, ty: Type, depth: u32) -> String {
        let is_scalar = self.random.u8(..5) == 0;
        self.value(if is_scalar { ty.with_lanes(1) } else { ty }, depth)
    }

    fn value(&mut self, ty: Type, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let text = match self.random.u8(..13) {
            0..=3 => self.arithmetic(ty, depth),
            4 => self.comparison(ty, depth),
            5 => self.selection(ty, depth),
            6 => self.literal(ty, depth),
            7 => self.reinterpretation(ty, depth),
            8 => self.call(ty, depth),
            9 | 10 => {
                let from = Type::random(&mut self.random).with_lanes(ty.lanes);
                let value = self.value(from, depth);
                self.convert(value, from, ty)
            }
            _ => {
                let from = self.pick(&LANES[1..]);
                let value = self.value(ty.with_lanes(from), depth);
                value + &swizzle(&mut self.random, from, ty.lanes, Repeats::Allowed)
            }
        };
        // A narrow scalar has been promoted.
        if ty.lanes == 1 { format!("(({ty})({text}))") } else { format!("({text})") }
    }

    fn leaf(&mut self, ty: Type) -> String {
        if self.random.u8(..8) == 0 {
            return format!("(({ty})({}))", self.random.u8(..128));
        }
        let (mut value, from) = self.place();
        if from.lanes > 1 {
            value += &swizzle(&mut self.random, from.lanes, ty.lanes, Repeats::Allowed);
        } else {
            value = format!("(({})({value}))", from.with_lanes(ty.lanes));
        }
        format!("({})", self.convert(value, from.with_lanes(ty.lanes), ty))
    }

    fn input(&mut self, ty: Type) -> String {
        let scalar = ty.with_lanes(1);
        let cast = if ty.kind == Kind::Float { "0.125f * (short)" } else { "" };
        let lane = |_| format!("({scalar})({cast}in[{}])", self.random.usize(..INPUTS));
        format!("({ty})({})", (0..ty.lanes).map(lane).collect::<Vec<_>>().join(", "))
    }

    fn arithmetic(&mut self, ty: Type, depth: u32) -> String {
        let (left, right) = (self.value(ty, depth), self.operand(ty, depth));
        let scalar = ty.with_lanes(1);
        let shifted = |value: &str, by: usize| format!("({ty})(({ty}){value} >> {by})");
        let wraps = ty.kind == Kind::Unsigned && (ty.lanes > 1 || ty.bits >= 32);
        let operator = match ty.kind {
            Kind::Float => self.pick(&["+", "-", "*", "negate"]),
            _ => self.pick(&["+", "-", "*", "negate", "/", "%", "&", "|", "^", "~", "<<", ">>"]),
        };
        match operator {
            "negate" if ty.kind == Kind::Signed => format!("-{}", shifted(&left, 1)),
            "negate" => format!("-{left}"),
            "~" => format!("~{left}"),
            "/" | "%" => format!("{} {operator} ({ty})({right} | ({scalar})1)", shifted(&left, 1)),
            "<<" if !wraps => format!("{left} >> {right}"),
            "+" | "-" | "*" if !wraps && ty.kind != Kind::Float => {
                let by = if operator == "*" { ty.bits / 2 } else { 1 };
                format!("{} {operator} {}", shifted(&left, by), shifted(&right, by))
            }
            _ => format!("{left} {operator} {right}"),
        }
    }

    fn comparison(&mut self, ty: Type, depth: u32) -> String {
        let operands = Type::random(&mut self.random).with_lanes(ty.lanes);
        let (left, right) = (self.value(operands, depth), self.operand(operands, depth));
        let text = match self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||", "!"]) {
            "!" => format!("(!{left})"),
            operator => format!("({left} {operator} {right})"),
        };
        let bits = if ty.lanes == 1 { 32 } else { operands.bits };
        self.convert(text, Type { kind: Kind::Signed, bits, lanes: ty.lanes }, ty)
    }

    /// A vector selects by the top bit of each lane, and a scalar selects one whole operand.
    fn selection(&mut self, ty: Type, depth: u32) -> String {
        let kind = self.pick(&[Kind::Signed, Kind::Unsigned]);
        let condition = self.operand(ty.with_kind(kind), depth);
        format!("{condition} ? {} : {}", self.value(ty, depth), self.value(ty, depth))
    }

    fn literal(&mut self, ty: Type, depth: u32) -> String {
        let (mut parts, mut missing) = (Vec::new(), ty.lanes);
        while missing > 0 {
            let lanes = self.lanes(missing);
            parts.push(self.value(ty.with_lanes(lanes), depth.min(1)));
            missing -= lanes;
        }
        format!("({ty})({})", parts.join(", "))
    }

    fn reinterpretation(&mut self, ty: Type, depth: u32) -> String {
        let bits = self.pick(&[8, 16, 32, 64]);
        let mut from = Type { kind: Kind::Unsigned, bits, lanes: ty.bits * ty.lanes / bits };
        if ty.lanes == 3 || !LANES.contains(&from.lanes) {
            from = ty.with_kind(Kind::Signed);
        }
        format!("as_{ty}({})", self.value(from, depth))
    }

    /// Passes a vector to a function and back, alone and in a structure.
    fn call(&mut self, ty: Type, depth: u32) -> String {
        let id = self.functions.len();
        let operator = if ty.kind == Kind::Float { "-" } else { "^" };
        self.functions.push(format!(
            "typedef struct {{ {ty} m; }} S{id};\n\
             __attribute__((noinline)) S{id} wrap{id}({ty} a) {{ S{id} s = {{a}}; return s; }}\n\
             __attribute__((noinline)) {ty} f{id}(S{id} a, {ty} b) {{ return a.m {operator} b; }}"
        ));
        format!("f{id}(wrap{id}({}), {})", self.value(ty, depth), self.value(ty, depth))
    }

    fn convert(&mut self, mut value: String, from: Type, to: Type) -> String {
        let mode = match (from.kind, to.kind) {
            _ if from == to => return value,
            (_, Kind::Float) => "",
            (Kind::Float, _) => {
                let (scalar, least) =
                    (from.with_lanes(1), if to.kind == Kind::Signed { -127 } else { 0 });
                value = format!("fmin(fmax({value}, ({scalar}){least}), ({scalar})127)");
                self.pick(&["", "_rte", "_rtz", "_rtp", "_rtn"])
            }
            _ => self.pick(&["", "", "", "_sat"]),
        };
        let is_cast = to.lanes == 1 && mode.is_empty() && self.random.bool();
        if is_cast { format!("({to}){value}") } else { format!("convert_{to}{mode}({value})") }
    }

    fn place(&mut self) -> (String, Type) {
        self.places[self.random.usize(..self.places.len())].clone()
    }

    fn lanes(&mut self, most: usize) -> usize {
        self.pick(&LANES[..LANES.partition_point(|&lanes| lanes <= most)])
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }
}
