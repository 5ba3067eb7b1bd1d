//! Finds the first place where the results of two processors differ.

use amdcc_diagnostics::{Diagnostic, Report};

use super::Results;
use super::buffer::Buffer;
use super::element::Scalar;
use crate::messages::ResultsDiffer;

pub(super) fn difference(
    first: &Results,
    second: &Results,
    buffers: &[Buffer],
    tolerance: f64,
) -> Option<Report> {
    let in_buffers = buffers.iter().find_map(|buffer| in_buffer(first, second, buffer, tolerance));
    // Printed floats cannot be held to a tolerance.
    let message = in_buffers.or_else(|| in_text(first, second).filter(|_| tolerance == 0.0))?;
    Some(Diagnostic::unlocated(message).into_report())
}

fn in_buffer(
    first: &Results,
    second: &Results,
    buffer: &Buffer,
    tolerance: f64,
) -> Option<ResultsDiffer> {
    let element = buffer.contents.element;
    let elements = |results| buffer.bytes(results).chunks_exact(element.size());
    let differs = |(_, (left, right)): &(usize, (&[u8], &[u8]))| {
        let mut lanes = element.scalars(left).zip(element.scalars(right));
        lanes.any(|(left, right)| !is_close(element.scalar, left, right, tolerance))
    };
    let mut differing = elements(first).zip(elements(second)).enumerate().filter(differs);
    let (index, (left, right)) = differing.next()?;
    Some(ResultsDiffer {
        element: format!("`{}[{index}]`", buffer.name),
        first: format!("{} on {}", element.show(left), first.processor),
        second: format!("{} on {}", element.show(right), second.processor),
        extent: format!(
            "elements that differ: {} of {}",
            differing.count() + 1,
            elements(first).len()
        ),
    })
}

/// Integers must be equal. Any NaN is as good as another.
fn is_close(scalar: Scalar, left: &[u8], right: &[u8], tolerance: f64) -> bool {
    let Some((left, right)) = scalar.float(left).zip(scalar.float(right)) else {
        return left == right;
    };
    let scale = left.abs().max(right.abs()).max(1.0);
    left == right
        || (left.is_nan() && right.is_nan())
        || (scale.is_finite() && (left - right).abs() <= tolerance * scale)
}

/// The order of lines depends on the size of a wave, so the same lines in another order agree.
fn in_text(first: &Results, second: &Results) -> Option<ResultsDiffer> {
    let texts = [first, second].map(|results| String::from_utf8_lossy(&results.printed));
    let [left, right] = texts.each_ref().map(|text| text.lines().collect::<Vec<_>>());
    let [mut sorted_left, mut sorted_right] = [left.clone(), right.clone()];
    sorted_left.sort_unstable();
    sorted_right.sort_unstable();
    if sorted_left == sorted_right {
        return None;
    }
    let count = left.len().max(right.len());
    let mut differing = (0..count).filter(|&index| left.get(index) != right.get(index));
    let index = differing.next()?;
    let show = |lines: &[&str], results: &Results| {
        let line = lines.get(index).map_or("missing".to_owned(), |line| format!("`{line}`"));
        format!("{line} on {}", results.processor)
    };
    Some(ResultsDiffer {
        element: format!("printed line {}", index + 1),
        first: show(&left, first),
        second: show(&right, second),
        extent: format!("lines that differ: {} of {count}", differing.count() + 1),
    })
}
