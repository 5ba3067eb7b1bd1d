//! Times generated units of two sizes, to show that cost grows with the input and no faster.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use super::in_turns;
use crate::clang::Clang;
use crate::job::Job;

const LINES: usize = 100_000;
const RUNS: usize = 3;
const ACTIONS: [&[&str]; 2] = [&["-fsyntax-only"], &["-O0", "-emit-llvm", "-o", "-"]];

/// A unit is a head, a part many times over, and a tail. In a part, `@` is its number and `$` the
/// number of the one before.
struct Shape {
    name: &'static str,
    head: &'static str,
    part: &'static str,
    tail: &'static str,
}

const SHAPES: [Shape; 6] = [
    Shape {
        name: "Many kernels",
        head: "#define CLAMPED(x, n) min(max((x), 0), (n) - 1)\n",
        part: "\
typedef struct { float4 weights; int width, height; } filter@;

static float blend@(float4 pixel, const filter@ *filter) {
  float sum = dot(pixel, filter->weights);
  return sum > @.0f ? sum : sum * 0.5f + pixel.w;
}

kernel void blur@(global float4 *from, global float *to, filter@ filter) {
  local float tile[64];
  int x = get_global_id(0), item = get_local_id(0) & 63;
  __amdgpu_buffer_rsrc_t out = __builtin_amdgcn_make_buffer_rsrc(to, 0, filter.width * 4, 0x31004000);
  float sum = 0;
  for (int tap = -2; tap <= 2; tap++) {
    sum += blend@(from[CLAMPED(x + tap, filter.width)], &filter);
  }
  tile[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  __builtin_amdgcn_raw_buffer_store_b32(as_uint(tile[63 - item]), out, x * 4, 0, 0);
}

",
        tail: "",
    },
    Shape {
        name: "Plain functions",
        head: "",
        part: "\
static float series@(float a, float b, int count) {
  float sum = a * @.0f + b;
  for (int step = 0; step < count; step++) {
    if (step & 1) sum += a * (float)step;
    else sum -= b / (float)(step + 1);
  }
  return (count * 3 + @) % 7 > 3 ? sum : -sum;
}
kernel void apply@(global float *data, int count) { data[count] = series@(data[0], data[1], count); }

",
        tail: "",
    },
    Shape {
        name: "One kernel",
        head: "kernel void chain(global int *data) {\n  int value0 = get_global_id(0);\n",
        part: "  int value@ = data[value$ & 255] + @;\n  if (value@ > value$) data[@] = value@;\n",
        tail: "  barrier(CLK_GLOBAL_MEM_FENCE);\n}\n",
    },
    Shape {
        name: "A chain of calls",
        head: "int step0(global int *data, int at) { return data[at]; }\n",
        part: "int step@(global int *data, int at) {\n  return step$(data, at + @) * 3;\n}\n\n",
        tail: "",
    },
    Shape {
        name: "Macros",
        head: "",
        part: "#define SCALE@(x) ((x) * @)\n#if SCALE@(2) > $\nconstant int scaled@ = SCALE@($ % 7);\n#endif\n",
        tail: "",
    },
    Shape {
        name: "A table",
        head: "constant struct { int key; float4 row; } table[] = {\n",
        part: "  {@, (float4)(@.5f, $.25f, 1, 0)},\n",
        tail: "};\n",
    },
];

pub fn run(amdcc: &Path) -> Result<()> {
    let (clang, directory) = (Clang::find()?, TempDir::new()?);
    println!(
        "\nUnits of {LINES} lines. Growth is in amdcc's time and memory, from a tenth of that.\n"
    );
    println!("| Unit | Action | amdcc | clang | Speed-up | amdcc | clang | Growth |");
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for shape in &SHAPES {
        let small = shape.write(LINES / 10, directory.path())?;
        let large = shape.write(LINES, directory.path())?;
        for flags in ACTIONS {
            let (small, large) = (small.with(flags), large.with(flags));
            let commands = [small.amdcc(amdcc), large.amdcc(amdcc), clang.command(&large)];
            let [tenth, ours, theirs] = in_turns(commands, RUNS)?;
            println!(
                "| {} | `{}` | {:.0} ms | {:.0} ms | {:.1}x | {:.0} MB | {:.0} MB | {:.1}x, {:.1}x |",
                shape.name,
                flags.join(" "),
                ours.milliseconds,
                theirs.milliseconds,
                theirs.milliseconds / ours.milliseconds,
                ours.megabytes,
                theirs.megabytes,
                ours.milliseconds / tenth.milliseconds,
                ours.megabytes / tenth.megabytes,
            );
        }
    }
    Ok(())
}

impl Shape {
    fn write(&self, lines: usize, directory: &Path) -> Result<Job> {
        let parts = (1..=lines / self.part.lines().count()).map(|number| {
            self.part.replace('@', &number.to_string()).replace('$', &(number - 1).to_string())
        });
        let file = format!("{lines}.cl");
        let text = [self.head, &String::from_iter(parts), self.tail].concat();
        fs::write(directory.join(&file), text)?;
        let flags = vec!["-cl-std=CL2.0".to_owned()];
        Ok(Job { name: self.name.to_owned(), directory: directory.to_owned(), file, flags })
    }
}
