use amdcc_diagnostics::{Origin, Span};

use crate::{Unit, c_options};

impl Unit {
    fn span(&self, token: usize) -> Span {
        self.output.tokens[token].span()
    }

    fn source(&self, span: Span) -> &str {
        let range = self.sources.range(span).unwrap();
        str::from_utf8(&range.file.text()[range.bytes]).unwrap()
    }

    fn place(&self, token: usize) -> String {
        let position = self.sources.position(self.span(token).start).unwrap();
        format!("{}:{}:{}", position.path, position.line, position.column)
    }
}

#[test]
fn an_argument_is_placed_where_written_and_a_body_at_the_call() {
    let unit = Unit::c("#define SUB(a, b) b - a\n#define NEG(x) SUB(x, 0)\n NEG(\nvalue)");
    assert_eq!(
        [0, 1, 2].map(|token| unit.place(token)),
        ["main.c:3:2", "main.c:3:2", "main.c:4:1"]
    );
    assert_eq!(unit.source(unit.span(2)), "value");
    assert_eq!(unit.source(unit.span(0).to(unit.span(2))), "NEG(\nvalue)");
    let chain = |token| -> Vec<String> {
        let levels = unit.sources.expansions(unit.span(token)).into_iter();
        levels.map(|level| format!("{}: {}", level.name, unit.source(level.span))).collect()
    };
    assert_eq!(chain(1), ["SUB: -", "NEG: SUB(x, 0)"]);
    assert_eq!(chain(2), ["SUB: a", "NEG: x"]);
}

#[test]
fn splices_and_line_directives_keep_places_right() {
    let unit = Unit::c("a\\\nb \\\r\n c\r\n#line 7 \"x\"\r\n\r\nd\n#line 20\ne");
    assert_eq!(unit.source(unit.span(0)), "a\\\nb");
    assert_eq!([1, 2, 3].map(|token| unit.place(token)), ["main.c:3:2", "x:8:1", "x:20:1"]);
}

#[test]
fn locations_know_their_includes_origin_and_order() {
    let header = "b\n#pragma GCC system_header\n#define M(x, y) y x\nc";
    let unit = Unit::new("a\n#include \"h\"\nM(e, d) f", &c_options(), &[("h", header)]);
    unit.gives("a b c d e f", &[]);
    let locs = [0, 1, 2, 3, 4, 5].map(|token| unit.span(token).start);
    assert!(locs.map(|loc| unit.sources.order(loc)).is_sorted());
    assert_eq!(
        [1, 2].map(|token| unit.sources.origin(locs[token])),
        [Origin::User, Origin::System]
    );
    let includes: Vec<_> = unit.sources.includes(locs[1]).map(|span| unit.source(span)).collect();
    assert_eq!(includes, ["\"h\""]);
}
