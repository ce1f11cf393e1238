//! Kubernetes quantities by meaning: `1000m` is `1`.

use std::fmt::Write;

use k8s_openapi::api::core::v1::PersistentVolumeClaimSpec;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde_json::Value;

/// The quantity in billionths, rounded up as Kubernetes does. `None` unless it is a quantity of zero or more.
pub fn parse(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (number, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().zip(1..).find(|(unit, _)| **unit == suffix);
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].iter().zip(-3..).find(|(unit, _)| **unit == suffix);
    let (factor, exponent): (u128, i32) = match (binary, decimal) {
        (Some((_, power)), _) => (1024u128.pow(power), 0),
        (_, Some((_, power))) => (1, 3 * power),
        _ => (1, suffix.strip_prefix(['e', 'E'])?.parse::<i8>().ok()?.into()),
    };
    let exponent = exponent + 9 - i32::try_from(fraction.len()).ok()?;
    let (scaled, scale) = (digits.checked_mul(factor)?, 10u128.checked_pow(exponent.unsigned_abs())?);
    if exponent < 0 { Some(scaled.div_ceil(scale)) } else { scaled.checked_mul(scale) }
}

/// The same for a request or a limit, which the API server rounds up to thousandths.
pub fn as_stored(text: &str) -> Option<u128> {
    parse(text)?.checked_next_multiple_of(1_000_000)
}

/// Whether a field of a pod or claim spec, under a parent of the given name, is a quantity.
pub fn is_field(parent: &str, key: &str) -> bool {
    matches!(parent, "requests" | "limits" | "overhead")
        || matches!((parent, key), ("emptyDir", "sizeLimit") | ("resourceFieldRef", "divisor"))
}

/// Calls `visit` with the path and text of every quantity in a pod spec, a claim spec or a part of one.
pub fn for_each(value: &mut Value, path: &mut String, visit: &mut impl FnMut(&str, &mut String)) {
    let (parent, end) = (path.rfind('.').map_or(0, |dot| dot + 1), path.len());
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                path.extend([".", key]);
                match field {
                    Value::String(text) if is_field(&path[parent..end], key) => visit(path, text),
                    _ => for_each(field, path, visit),
                }
                path.truncate(end);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                _ = write!(path, "[{index}]");
                for_each(item, path, visit);
                path.truncate(end);
            }
        }
        _ => {}
    }
}

/// The value's JSON, with each quantity in one spelling.
pub fn normalized(value: &impl serde::Serialize) -> Value {
    let mut value = serde_json::json!(value);
    for_each(&mut value, &mut String::new(), &mut |_, text| {
        *text = parse(text).map_or(text.clone(), |amount| amount.to_string())
    });
    value
}

/// The size that a claim asks for.
pub fn storage(claim: &PersistentVolumeClaimSpec) -> Option<&Quantity> {
    claim.resources.as_ref()?.requests.as_ref()?.get("storage")
}

pub fn in_binary_units(count: u64) -> String {
    match count.checked_ilog(1024).unwrap_or(0) {
        0 => format!("{count} B"),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
            format!("{:.1} {unit}", count as f64 / 1024u64.pow(power) as f64)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn equal_amounts_are_equal() {
        for (a, b) in
            [("1000m", "1"), ("0.5", "500m"), (".5Gi", "512Mi"), ("1T", "1e12"), ("+1k", "1E3"), ("0.1n", "1n")]
        {
            assert!(parse(a).is_some() && parse(a) == parse(b), "{a} and {b}");
        }
        assert!(parse("1G") < parse("1Gi"));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", ".", "lots", "5GB", "1 Gi", "1K", "-1", "1.2.3", "1e", "1e999", "9e120", "Gi", "١"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
