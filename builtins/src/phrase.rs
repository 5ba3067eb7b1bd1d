//! Lists as a sentence has them.

/// "a, b and c".
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}
