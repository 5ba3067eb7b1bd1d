//! Random OpenCL C 2.0 kernels that declare variables of vectors and use them in many ways.
//!
//! A kernel has no undefined behaviour and never reads padding, so no pass may change its results.
//! The work-items take turns, with a barrier after each statement. Each keeps a hash of all that it
//! reads, and at the end writes one for each variable. Indices come from a buffer resource and,
//! with `-DFAT`, results leave through a fat pointer, so that the buffer passes have work too.

mod variable;

use fastrand::Rng;

use self::variable::{Home, Variable, pick};

/// For `amdcc run`.
pub const FLAGS: &[&str] = &["-cl-std=CL2.0", "-w", "--global=4", "--local=4"];
/// The number of `ulong`s in the first argument.
pub const RESULTS: usize = WORK_ITEMS * VARIABLES;
/// The second argument.
pub const INPUT: &str = "--arg=u32:iota:16";

const WORK_ITEMS: usize = 4;
const VARIABLES: usize = 5;
const STATEMENTS: usize = 24;

const PRELUDE: &str = "\
#define HASH(x) (h = h * 31 + (x))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define RESOURCE(p, bytes) __builtin_amdgcn_make_buffer_rsrc((void *)p, 0, bytes, 0x31004000)
#define INPUT(i) __builtin_amdgcn_raw_buffer_load_b32(RESOURCE(in, 64), 4 * i, 0, 0)
#ifdef FAT
#define OUTPUT ((__amdcc_buffer ulong *)__builtin_amdcc_buffer_pointer(RESOURCE(out, 160)))
#else
#define OUTPUT out
#endif
__attribute__((noinline)) static uchar peek(const void *p) { return *(const uchar *)p; }
";

pub fn kernel(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let variables: Vec<_> =
        (0..VARIABLES).map(|index| Variable::random(&mut random, format!("v{index}"))).collect();
    let mut declarations = |is_outside| -> String {
        let own = variables.iter().filter(|it| it.is_at_program_scope() == is_outside);
        own.map(|variable| variable.declaration(&mut random)).collect()
    };
    let (outside, inside) = (declarations(true), declarations(false));
    let mut text = format!(
        "{PRELUDE}{outside}kernel void program(global ulong *out, global const uint *restrict in) {{\n\
         {inside}uint id = get_local_id(0);\nulong h = id + 1;\n"
    );
    for variable in variables.iter().filter(|it| it.home == Home::Local) {
        let (rows, start) = (variable.rows(), variable.start());
        text += &format!("for (int i = id; i < {rows}; i += {WORK_ITEMS}) {start}[i] = i;\n");
    }
    for turn in 0..STATEMENTS {
        let variable = &variables[random.usize(..VARIABLES)];
        let statement = Writer { random: &mut random, variable }.statement();
        text += &format!("SYNC; if (id == {}) {{ {statement} }}\n", turn % WORK_ITEMS);
    }
    text += "SYNC;\n";
    for (index, variable) in variables.iter().enumerate() {
        let (rows, all) = (variable.rows(), hash(variable, &format!("{}[i]", variable.start())));
        text += &format!("for (int i = 0; i < {rows}; i++) {{ {all} }}\n");
        text += &format!("OUTPUT[id * {VARIABLES} + {index}] = h;\n");
    }
    text + "}\n"
}

fn hash(variable: &Variable, vector: &str) -> String {
    let lane = |lane| format!("HASH({}); ", variable.bits(&format!("({vector}).s{lane}")));
    (0..variable.lanes).map(lane).collect()
}

struct Writer<'a> {
    random: &'a mut Rng,
    variable: &'a Variable,
}

impl Writer<'_> {
    fn statement(&mut self) -> String {
        match self.random.u8(..16) {
            0 => self.reinterpretation(),
            1..4 => self.read(),
            _ if !self.variable.is_writable() => self.read(),
            4..7 => self.through_pointer(),
            7..10 => self.transfer(),
            _ => self.write(),
        }
    }

    fn read(&mut self) -> String {
        let (variable, row) = (self.variable, self.row());
        match self.random.u8(..3) {
            0 => hash(variable, &row),
            1 => format!("HASH({});", variable.bits(&format!("{row}.s{}", self.lane()))),
            _ => format!(
                "HASH({});",
                variable.bits(&format!("{row}[{}]", self.index(variable.lanes)))
            ),
        }
    }

    fn write(&mut self) -> String {
        let Variable { lanes, scalar, .. } = *self.variable;
        let (row, other, lane, vector) =
            (self.row(), self.row(), self.lane(), self.variable.vector());
        let value = format!("({scalar})(uchar)h");
        match self.random.u8(..8) {
            0 => format!("{row} = {other} + {value};"),
            1 => format!("{row}.s{lane} = {value};"),
            2 => format!("{row}.s{lane}{} = {other}.s10;", (lane + 1) % lanes),
            3 => format!("{row}[{}] = {value};", self.index(lanes)),
            4 => format!("{row}[{}] += {other}[{}];", self.index(lanes), self.index(lanes)),
            5 => format!("{vector} t = {row}; {row} = {other}; {other} = t;"),
            6 => format!(
                "{vector} t = {row}; {row}.s{lane} = {value}; {other} += {value}; {row} = t;"
            ),
            _ if scalar == "uint" && self.variable.home != Home::Private => {
                format!("HASH(atomic_add(({} uint *)&{row} + {lane}, h));", self.variable.space())
            }
            _ => format!("{row} = {value};"),
        }
    }

    fn through_pointer(&mut self) -> String {
        let (variable, row, other, lane) = (self.variable, self.row(), self.row(), self.lane());
        let space = pick(self.random, &["", variable.space()]);
        let (pointer, start) = (format!("{space} {} *p", variable.vector()), variable.start());
        let (rows, scalar) = (variable.rows(), variable.scalar);
        match self.random.u8(..4) {
            0 => format!("{pointer} = &{row}; p->s{lane} += 2;"),
            1 => format!("{pointer} = h & 1 ? &{row} : &{other}; *p += *p; HASH(p == &{row});"),
            2 => format!("for ({pointer} = &{row}; p < {start} + {rows}; p++) p->s{lane} += 4;"),
            _ => format!("for ({pointer} = &{row} + 1; p != {start};) *--p += ({scalar})5;"),
        }
    }

    fn transfer(&mut self) -> String {
        let (variable, rows) = (self.variable, self.variable.rows());
        let (count, start, vector) =
            (self.random.usize(1..=rows), variable.start(), variable.vector());
        let [to, from] = [(); 2].map(|()| format!("{start} + {}", self.index(rows - count + 1)));
        let bytes = format!("{count} * sizeof({vector})");
        match self.random.u8(..5) {
            0 => format!("__builtin_memset({to}, {}, {bytes});", pick(self.random, &[0, 0, 63])),
            1 => {
                // From the second lane to the first of the last row.
                let (scalar, space) = (variable.scalar, variable.space());
                let length = format!("{} * sizeof({vector})", count - 1);
                format!("__builtin_memset(({space} {scalar} *)({to}) + 1, 0, {length});")
            }
            2 => format!("__builtin_memmove({to}, {from}, {bytes});"),
            3 => format!(
                "{vector} t[{count}]; __builtin_memcpy(t, {from}, {bytes}); {}",
                hash(variable, &format!("t[{}]", self.index(count)))
            ),
            _ => format!(
                "{vector} t[{count}] = {{({vector})(7)}}; __builtin_memcpy({to}, t, {bytes});"
            ),
        }
    }

    fn reinterpretation(&mut self) -> String {
        let (variable, row) = (self.variable, self.row());
        let (space, scalar) = (variable.space(), variable.scalar);
        let read = match self.random.u8(..4) {
            0 if variable.home != Home::Constant => format!("peek(&{row})"),
            1 => format!("*({space} uchar *)&{row}"),
            2 => format!("(({space} uchar2 *)&{row})->y"),
            _ => variable
                .bits(&format!("(({space} {scalar} *)&{row})[{}]", self.index(variable.lanes))),
        };
        format!("HASH({read});")
    }

    fn row(&mut self) -> String {
        let variable = self.variable;
        let index = |name, &size| format!("{name}[{}]", self.index(size));
        variable.dimensions.iter().fold(variable.name.clone(), index)
    }

    fn lane(&mut self) -> usize {
        self.random.usize(..self.variable.lanes)
    }

    /// Below `limit`; as often constant as not.
    fn index(&mut self, limit: usize) -> String {
        match self.random.bool() {
            true => self.random.usize(..limit).to_string(),
            false => format!("(INPUT({}) + id) % {limit}", self.random.u8(..16)),
        }
    }
}
