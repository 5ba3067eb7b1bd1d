//! Runs the `amdcc` command on each source file under `tests/cases`, and compares what it does with
//! the JSON file beside it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use amdcc_expectation::{Case, Diagnostic, Expectation, Severity};
use anyhow::{Context, Result, ensure};
use serde_json::Value;

datatest_stable::harness! {
    { test = test, root = "tests/cases", pattern = r"\.(cl|c|ll)$" },
}

fn test(source: &Path) -> datatest_stable::Result<()> {
    // The harness shows an error's `Debug` form, which for a panic keeps its line breaks.
    check_case(source).unwrap_or_else(|error| panic!("{error:#}"));
    Ok(())
}

fn check_case(source: &Path) -> Result<()> {
    if std::env::var_os("AMDCC_BLESS").is_some_and(|value| value == "1") {
        bless(source)?;
    }
    let case = Case::load(source)?;
    for expected in &case.expectations {
        for flags in expected.runs() {
            run(&case, &flags, expected)
                .and_then(|outcome| check(&outcome, expected))
                .with_context(|| {
                    format!("{} {} {}", source.display(), flags.join(" "), expected.launch)
                })?;
        }
    }
    Ok(())
}

fn bless(source: &Path) -> Result<()> {
    if !source.with_extension("json").exists() {
        Case { source: source.to_owned(), expectations: vec![Expectation::default()] }.save()?;
    }
    let old = Case::load(source)?;
    let updated = |expected: &Expectation| {
        let diagnostics = run(&old, &expected.runs()[0], expected)?.diagnostics;
        Ok(Expectation { diagnostics, ..expected.clone() })
    };
    let expectations = old.expectations.iter().map(updated).collect::<Result<_>>()?;
    let new = Case { source: source.to_owned(), expectations };
    if new.expectations == old.expectations { Ok(()) } else { new.save() }
}

struct Outcome {
    status: Option<i32>,
    diagnostics: Vec<Diagnostic>,
    output: String,
}

fn run(case: &Case, flags: &[String], expected: &Expectation) -> Result<Outcome> {
    let action: Vec<_> = match expected.launch.as_str() {
        "" => vec!["-o", "-"],
        launch => ["run"].into_iter().chain(launch.split_whitespace()).collect(),
    };
    let process = assert_cmd::Command::new(env!("CARGO_BIN_EXE_amdcc"))
        .current_dir(case.directory())
        .args(action)
        .args(["-fdiagnostics-format=json", "-ferror-limit=0", "-nogpulib", &case.file_name()])
        .args(flags)
        .timeout(Duration::from_secs(60))
        .output()?;
    let stderr = String::from_utf8_lossy(&process.stderr);
    let document: Value =
        stderr.parse().with_context(|| format!("{}, with:\n{stderr}", process.status))?;
    let reports = document["diagnostics"].as_array().context("no list of diagnostics")?;
    Ok(Outcome {
        status: process.status.code(),
        diagnostics: reports
            .iter()
            .map(|it| summarize(it, case, expected))
            .collect::<Result<_>>()?,
        output: String::from_utf8_lossy(&process.stdout).into_owned(),
    })
}

/// The report in an expectation's form, with help and notes if its counterpart there has them.
fn summarize(report: &Value, case: &Case, expected: &Expectation) -> Result<Diagnostic> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let number = |value: &Value| value.as_u64().map(|number| number as u32);
    let location = &report["location"];
    let mut diagnostic = Diagnostic {
        file: text(&location["file"]).filter(|file| *file != case.file_name()),
        line: number(&location["line"]),
        column: number(&location["column"]),
        severity: serde_json::from_value(report["severity"].clone())?,
        code: text(&report["code"]).context("no code")?,
        message: text(&report["message"]).context("no message")?,
        help: None,
        notes: None,
    };
    let key = |it: &Diagnostic| (it.file.clone(), it.line, it.column, it.code.clone());
    if let Some(counterpart) = expected.diagnostics.iter().find(|it| key(it) == key(&diagnostic)) {
        diagnostic.help = counterpart.help.as_ref().and(text(&report["help"]));
        diagnostic.notes = counterpart.notes.as_ref().map(|_| notes(report));
    }
    Ok(diagnostic)
}

fn notes(report: &Value) -> Vec<String> {
    let entries = |key| report[key].as_array().into_iter().flatten();
    let line = |entry: &Value| {
        let text = entry["message"].as_str().or(entry["macro"].as_str()).unwrap_or_default();
        format!("{}:{}: {text}", entry["location"]["line"], entry["location"]["column"])
    };
    ["labels", "expansions", "notes"].into_iter().flat_map(entries).map(line).collect()
}

fn check(outcome: &Outcome, expected: &Expectation) -> Result<()> {
    let Outcome { status, diagnostics, output } = outcome;
    ensure!(
        *diagnostics == expected.diagnostics,
        "the diagnostics differ, or their order does\n{}{}",
        only_in(&expected.diagnostics, diagnostics, "missing"),
        only_in(diagnostics, &expected.diagnostics, "unexpected"),
    );
    let fails = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let expected_status = expected.status.unwrap_or(fails.into());
    ensure!(*status == Some(expected_status), "the exit status is {status:?}");
    if expected.launch.is_empty() {
        ensure!(!fails || output.is_empty(), "there is output despite an error");
    }
    if let Some(buffers) = &expected.buffers {
        ensure!(!expected.launch.is_empty(), "there are buffers but no launch");
        check_buffers(output, buffers, expected.tolerance.unwrap_or(0.0))?;
    }

    let mut lines = output.lines();
    for text in &expected.output {
        ensure!(lines.any(|line| line.contains(text)), "no `{text}`, in order, in:\n{output}");
    }
    for text in &expected.absent {
        ensure!(!output.is_empty(), "there is no output for `{text}` to be absent from");
        ensure!(!output.contains(text), "`{text}` is in:\n{output}");
    }
    Ok(())
}

fn check_buffers(
    output: &str,
    expected: &BTreeMap<String, Vec<Value>>,
    tolerance: f64,
) -> Result<()> {
    let lines = output.lines().filter_map(|line| line.strip_suffix(']')?.split_once(" = ["));
    let printed: BTreeMap<_, _> = lines.collect();
    ensure!(printed.keys().eq(expected.keys()), "other buffers changed:\n{output}");
    for ((name, text), wanted) in printed.into_iter().zip(expected.values()) {
        let numbers: Vec<_> = text.split(", ").map(|it| it.trim_matches(['(', ')'])).collect();
        ensure!(numbers.len() == wanted.len(), "`{name}` has {} numbers", numbers.len());
        for (index, (number, wanted)) in numbers.into_iter().zip(wanted).enumerate() {
            let wanted = wanted.as_str().map_or_else(|| wanted.to_string(), str::to_owned);
            let is_right = is_close(number, &wanted, tolerance)?;
            ensure!(is_right, "`{name}[{index}]` is {number}, not {wanted}, in [{text}]");
        }
    }
    Ok(())
}

fn is_close(actual: &str, wanted: &str, tolerance: f64) -> Result<bool> {
    if let Ok(actual) = actual.parse::<i128>() {
        let hexadecimal = wanted.strip_prefix("0x").map(|it| i128::from_str_radix(it, 16));
        return Ok(actual == hexadecimal.unwrap_or_else(|| wanted.parse())?);
    }
    let (actual, wanted): (f64, f64) = (actual.parse()?, wanted.parse()?);
    let is_near = (actual - wanted).abs() <= tolerance * wanted.abs().max(1.0);
    Ok(actual.total_cmp(&wanted).is_eq() || (tolerance > 0.0 && wanted.is_finite() && is_near))
}

fn only_in(these: &[Diagnostic], others: &[Diagnostic], heading: &str) -> String {
    let line = |it| format!("{heading}: {}\n", serde_json::to_string(it).unwrap());
    these.iter().filter(|diagnostic| !others.contains(diagnostic)).map(line).collect()
}
