//! Branches: each lane takes its own path, and lanes run together again where the hardware's do.

use std::fmt::Write;

use fastrand::Rng;

use crate::support::{PROCESSORS, assert_computes, kernel, launch, output, storing, zeros};

/// How many lanes are active.
const COUNT: &str = "
    define i32 @count() convergent {
      %mask = call i64 @llvm.read_register.i64(metadata !{!\"exec\"})
      %count = call i64 @llvm.ctpop(i64 %mask)
      %narrow = trunc i64 %count to i32
      ret i32 %narrow
    }";

/// Runs one wave of 32 work-items, in both sizes of wave.
#[track_caller]
fn assert_counts(body: &str, expected: impl Fn(u32) -> u32) {
    let (ir, expected) = (storing(body) + COUNT, (0..32).map(expected).collect::<Vec<_>>());
    for processor in PROCESSORS {
        assert_eq!(output(processor, &ir, &launch(32, 32), vec![zeros(32)]), expected);
    }
}

#[test]
fn lanes_meet_again_after_a_branch_whatever_the_order_of_blocks() {
    let body = "
          %low = icmp ult i32 %id, 5
          br i1 %low, label %then, label %else
        join:
          %inside = phi i32 [%a, %then], [%b, %else]
          %after = call i32 @count()
          br label %end
        else:
          %b = call i32 @count()
          br label %join
        then:
          %a = call i32 @count()
          br label %join
        end:
          %scaled = mul i32 %after, 100
          %result = add i32 %scaled, %inside";
    assert_counts(body, |id| 3200 + if id < 5 { 5 } else { 27 });
}

#[test]
fn lanes_that_skip_part_of_an_iteration_wait_for_the_rest() {
    let body = "
          br label %head
        head:
          %i = phi i32 [0, %entry], [%next, %test], [%next, %long]
          %sum = phi i32 [0, %entry], [%result, %test], [%result, %long]
          %here = call i32 @count()
          %result = add i32 %sum, %here
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 4
          br i1 %more, label %test, label %end
        test:
          %odd = trunc i32 %id to i1
          br i1 %odd, label %head, label %long
        long:
          br label %head
        end:";
    assert_counts(body, |_| 4 * 32);
}

#[test]
fn lanes_leave_a_loop_together_by_each_of_its_exits() {
    let body = "
          br label %head
        head:
          %i = phi i32 [0, %entry], [%next, %latch]
          %next = add i32 %i, 1
          %found = icmp eq i32 %i, %id
          br i1 %found, label %early, label %latch
        early:
          %a = call i32 @count()
          br label %end
        latch:
          %more = icmp ult i32 %next, 10
          br i1 %more, label %head, label %late
        late:
          %b = call i32 @count()
          br label %end
        end:
          %with = phi i32 [%a, %early], [%b, %late]
          %scaled = mul i32 %next, 100
          %result = add i32 %scaled, %with";
    assert_counts(body, |id| if id < 10 { (id + 1) * 100 + 10 } else { 1022 });
}

/// Blocks that stir two values, swap them, and go to one of three blocks until fuel runs out.
struct Graph(Vec<[usize; 3]>);

impl Graph {
    fn body(&self) -> String {
        let mut text = "%start = urem i32 %id, 37 \n br label %b0 \n".to_owned();
        for (n, [first, second, third]) in self.0.iter().enumerate() {
            let edges = self.0.iter().flatten().enumerate().filter(|edge| *edge.1 == n);
            let sources: Vec<_> = edges.map(|(edge, _)| edge / 3).collect();
            writeln!(text, "b{n}:").unwrap();
            for (name, initial, from) in [("x", "%id", "y"), ("y", "1", "z"), ("f", "%start", "g")]
            {
                let entry = (n == 0).then(|| format!("[{initial}, %entry]"));
                let incoming = sources.iter().map(|m| format!("[%{from}{m}, %t{m}]")).chain(entry);
                match incoming.collect::<Vec<_>>().join(", ") {
                    none if none.is_empty() => writeln!(text, "%{name}{n} = add i32 0, 0"),
                    incoming => writeln!(text, "%{name}{n} = phi i32 {incoming}"),
                }
                .unwrap();
            }
            writeln!(
                text,
                "%m{n} = mul i32 %x{n}, 31 \n %a{n} = add i32 %m{n}, %y{n} \n %z{n} = add i32 %a{n}, {n}
                 %g{n} = sub i32 %f{n}, 1 \n %e{n} = icmp eq i32 %f{n}, 0
                 br i1 %e{n}, label %end, label %t{n}
                 t{n}: %c{n} = urem i32 %z{n}, 3
                 switch i32 %c{n}, label %b{third} [i32 0, label %b{first} i32 1, label %b{second}]"
            )
            .unwrap();
        }
        let results: Vec<_> = (0..self.0.len()).map(|n| format!("[%z{n}, %b{n}]")).collect();
        text + "end: %result = phi i32 " + &results.join(", ")
    }

    fn result(&self, id: u32) -> u32 {
        let (mut block, mut x, mut y) = (0, id, 1);
        for _ in 0..=id % 37 {
            (x, y) = (y, x.wrapping_mul(31).wrapping_add(y).wrapping_add(block as u32));
            block = self.0[block][y as usize % 3];
        }
        y
    }
}

/// Most of these have loops with several entries.
#[test]
fn every_lane_follows_its_own_path_through_random_graphs() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let size = random.usize(1..12);
        let graph = Graph((0..size).map(|_| [(); 3].map(|()| random.usize(..size))).collect());
        assert_computes(&storing(&graph.body()), |id| graph.result(id));
    }
}

#[test]
fn phis_take_their_values_at_once() {
    let body = "
          br label %loop
        loop:
          %result = phi i32 [1, %entry], [%b, %loop]
          %b = phi i32 [2, %entry], [%c, %loop]
          %c = phi i32 [3, %entry], [%result, %loop]
          %i = phi i32 [0, %entry], [%next, %loop]
          %next = add i32 %i, 1
          %more = icmp ult i32 %i, %id
          br i1 %more, label %loop, label %end
        end:";
    assert_computes(&storing(body), |id| 1 + id % 3);
}

#[test]
fn arms_that_only_compute_give_each_lane_its_own_value() {
    let body = "
          %odd = trunc i32 %id to i1
          br i1 %odd, label %then, label %else
        then:
          %triple = mul i32 %id, 3
          br label %join
        else:
          %half = lshr i32 %id, 1
          br label %join
        join:
          %first = phi i32 [%triple, %then], [%half, %else]
          %low = icmp ult i32 %id, 40
          br i1 %low, label %end, label %more
        more:
          %sum = add i32 %first, 1000
          br label %end
        end:
          %result = phi i32 [%first, %join], [%sum, %more]";
    let first = |id| if id % 2 == 1 { 3 * id } else { id / 2 };
    assert_computes(&storing(body), |id| first(id) + if id < 40 { 0 } else { 1000 });
}

#[test]
fn a_phi_keeps_its_value_until_the_edge_that_feeds_it() {
    let body = "
          br label %head
        head:
          %i = phi i32 [0, %entry], [%next, %latch]
          %fed = phi i32 [1, %entry], [%square, %latch]
          %result = phi i32 [0, %entry], [%fed, %latch]
          %pointer = phi ptr addrspace(1) [%own, %entry], [%other, %latch]
          %derived = getelementptr i8, ptr addrspace(1) %pointer, i32 0
          %more = icmp ult i32 %i, 2
          br i1 %more, label %latch, label %end
        latch:
          %square = mul i32 %id, %id
          %other = getelementptr i8, ptr addrspace(1) @other, i32 %i
          load volatile i32, ptr addrspace(1) %derived
          %next = add i32 %i, 1
          br label %head
        end:";
    let ir = storing(body) + "@other = addrspace(1) global [2 x i32] zeroinitializer";
    assert_computes(&ir, |id| id * id);
    assert_computes(&ir.replace("%i, 2", "%i, 1"), |_| 1);
}

#[test]
fn a_computed_goto_parts_the_lanes() {
    let body = "
          %odd = trunc i32 %id to i1
          %to = select i1 %odd, ptr blockaddress(@k, %a), ptr blockaddress(@k, %b)
          indirectbr ptr %to, [label %a, label %b]
        a:
          br label %b
        b:
          %result = phi i32 [7, %a], [9, %entry]";
    assert_computes(&storing(body), |id| if id % 2 == 1 { 7 } else { 9 });
}

#[test]
fn a_wave_can_wait_in_a_loop_for_a_later_one() {
    let body = "
          %last = icmp eq i32 %id, 99
          br i1 %last, label %set, label %test
        set:
          store atomic i32 5, ptr addrspace(1) %own release, align 4
          br label %test
        test:
          %flag = getelementptr i32, ptr addrspace(1) %out, i32 99
          %seen = load atomic i32, ptr addrspace(1) %flag acquire, align 4
          %wait = icmp eq i32 %seen, 0
          br i1 %wait, label %test, label %end
        end:
          store i32 %seen, ptr addrspace(1) %own";
    assert_computes(&kernel("", body), |_| 5);
}
