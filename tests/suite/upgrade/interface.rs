//! What users write against, as lists with one fact on each line. A line may be added, and none may go.

use std::collections::BTreeSet;
use std::fs;

use super::FORMATS;
use crate::support::*;

pub type Lines = BTreeSet<String>;

#[test]
fn no_released_crd_field_is_gone() {
    assert_none_gone("crds.txt", &crds());
}

#[test]
fn no_released_command_or_flag_is_gone() {
    assert_none_gone("commands.txt", &commands());
}

#[test]
fn no_released_helm_value_is_gone() {
    assert_none_gone("helm-values.txt", &helm_values());
}

#[tokio::test(flavor = "multi_thread")]
async fn no_released_metric_or_label_is_gone() {
    assert_none_gone("metrics.txt", &metrics().await);
}

#[test]
fn a_removal_from_a_schema_is_noticed_and_an_addition_is_not() {
    let lines = |schema: &Value| {
        let mut lines = Lines::new();
        add_fields("", schema, schema, &mut lines);
        lines
    };
    let list = json!({"type": "array", "items": {"properties": {"name": {"type": "string"}}}});
    let schema = json!({"properties": {"mode": {"type": "string", "enum": ["a", "b"]}, "list": list}});
    let cases = [
        (json!({"new": {"type": "boolean"}, "mode": {"enum": ["a", "b", "c"]}}), vec![]),
        (json!({"mode": {"enum": null}}), vec![]),
        (json!({"mode": {"enum": ["a"]}}), vec![r#".mode: string = "b""#]),
        (json!({"mode": null}), vec![".mode: string", r#".mode: string = "a""#, r#".mode: string = "b""#]),
        (json!({"list": {"items": {"properties": {"name": {"type": "integer"}}}}}), vec![".list[].name: string"]),
    ];
    for (edit, expected) in cases {
        let current = lines(&merged(schema.clone(), json!({"properties": edit})));
        assert_eq!(gone(&lines(&schema), &current), expected, "{edit}");
    }
}

#[track_caller]
fn assert_none_gone(file: &str, current: &Lines) {
    for format in FORMATS {
        let released = fs::read_to_string(repository("tests/recorded").join(format).join(file)).unwrap();
        assert!(!released.is_empty(), "{format}/{file} is empty");
        let gone = gone(&released.lines().map(String::from).collect(), current);
        assert!(gone.is_empty(), "users rely on these lines of {format}/{file}; bring them back:\n{}", gone.join("\n"));
    }
}

fn gone(released: &Lines, current: &Lines) -> Vec<String> {
    // `SUBJECT = VALUE` is one of a closed set of values. A subject that no longer has such a set takes them all.
    let is_open = |subject: &str| {
        current.contains(subject) && !current.iter().any(|line| line.starts_with(&format!("{subject} = ")))
    };
    let missing = released.difference(current);
    missing.filter(|line| !line.split_once(" = ").is_some_and(|(subject, _)| is_open(subject))).cloned().collect()
}

pub fn crds() -> Lines {
    let mut lines = Lines::new();
    for crd in run(operator().arg("crds"), "").objects() {
        let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
        let kind = text(&names["kind"]);
        lines.insert(format!("{kind} is {} {}", text(&spec["scope"]), text(&crd["metadata"]["name"])));
        let aliases = [&names["singular"]].into_iter().chain(items(&names["shortNames"]));
        lines.extend(aliases.filter_map(Value::as_str).map(|alias| format!("{kind} name {alias}")));
        lines.extend(items(&names["categories"]).iter().map(|it| format!("{kind} category {}", text(it))));
        for version in items(&spec["versions"]).iter().filter(|version| version["served"] == true) {
            let (prefix, schema) =
                (format!("{kind} {}", text(&version["name"])), &version["schema"]["openAPIV3Schema"]);
            let subresources = version["subresources"].as_object().into_iter().flatten();
            lines.extend(subresources.map(|(name, _)| format!("{prefix} subresource {name}")));
            let columns = items(&version["additionalPrinterColumns"]).iter();
            lines.extend(columns.map(|it| format!("{prefix} column {}: {}", text(&it["name"]), text(&it["type"]))));
            add_fields(&format!("{prefix} "), schema, schema, &mut lines);
        }
    }
    lines
}

/// The chart refuses any value that its schema lacks.
pub fn helm_values() -> Lines {
    let schema = fs::read_to_string(repository(CHART).join("values.schema.json")).unwrap();
    let (schema, mut lines) = (serde_json::from_str(&schema).unwrap(), Lines::new());
    add_fields("", &schema, &schema, &mut lines);
    lines
}

/// Adds `PATH: TYPE` for everything below a JSON schema.
fn add_fields(path: &str, schema: &Value, root: &Value, lines: &mut Lines) {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let elements = [("[]".to_owned(), &schema["items"]), (".*".to_owned(), &schema["additionalProperties"])];
    let children = properties.map(|(name, child)| (format!(".{name}"), child)).chain(elements);
    for (step, child) in children.filter(|(_, child)| child.is_object()) {
        let child = child["$ref"].as_str().map_or(child, |target| root.pointer(&target[1..]).unwrap());
        let kind = match child["type"].as_str() {
            Some(kind) => kind,
            None if child["x-kubernetes-int-or-string"] == true => "integer or string",
            None if child["enum"][0].is_string() => "string",
            None => "any",
        };
        let path = format!("{path}{step}");
        lines.insert(format!("{path}: {kind}"));
        lines.extend(items(&child["enum"]).iter().map(|value| format!("{path}: {kind} = {value}")));
        if child["x-kubernetes-preserve-unknown-fields"] == true {
            lines.insert(format!("{path}.*: any"));
        }
        add_fields(&path, child, root, lines);
    }
}

pub fn commands() -> Lines {
    let mut lines = Lines::new();
    add_command("cassandra-operator", &mut lines);
    lines
}

/// Adds a command with its flags, their variables and values, and its subcommands, as its help lists them.
fn add_command(command: &str, lines: &mut Lines) {
    let help = run(operator().args(command.split(' ').skip(1)).arg("-h"), "");
    assert!(help.success, "{command}: {}", help.stderr);
    lines.insert(command.into());
    for (heading, entry) in help_entries(&help.stdout) {
        let note = |name: &str| Some(entry.split_once(&format!("[{name}: "))?.1.split_once(']')?.0);
        let values = || note("possible values").into_iter().flat_map(|values| values.split(", "));
        let words = entry.split(' ').map(|word| word.trim_end_matches([',', '.']));
        match (heading, words.clone().next().unwrap()) {
            ("Commands:", "help") => {}
            ("Commands:", name) => add_command(&format!("{command} {name}"), lines),
            ("Arguments:", _) => lines.extend(values().map(|value| format!("{command} {value}"))),
            _ => {
                for flag in words.take_while(|word| word.starts_with('-')).map(|flag| format!("{command} {flag}")) {
                    lines.extend(values().map(|value| format!("{flag} = {value}")));
                    lines.extend(note("env").map(|variable| format!("{flag} env {}", variable.trim_end_matches('='))));
                    lines.insert(flag);
                }
            }
        }
    }
}

/// Each entry with its heading, on one line. clap indents an entry by up to six spaces, and its description by more.
fn help_entries(help: &str) -> Vec<(&str, String)> {
    let (mut heading, mut entries) = ("", Vec::<(_, String)>::new());
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        match (line.len() - line.trim_start().len(), entries.last_mut()) {
            (0, _) => heading = line,
            (1..=6, _) => entries.push((heading, line.trim().into())),
            (_, Some((_, entry))) => *entry += &format!(" {}", line.trim()),
            (_, None) => {}
        }
    }
    entries
}

/// The series, types and label names that an operator with a Ready datacenter serves.
pub async fn metrics() -> Lines {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.reconcile(1).await;
    let mut lines = Lines::new();
    for line in s.metrics().await.lines() {
        if let Some((family, kind)) = line.strip_prefix("# TYPE ").and_then(|rest| rest.split_once(' ')) {
            lines.insert(format!("{family} type {kind}"));
        } else if line.starts_with("cass_operator_") {
            let (series, rest) = line.split_once(['{', ' ']).unwrap();
            let labels = rest.split("\",").filter_map(|pair| pair.split_once('='));
            lines.extend(labels.map(|(label, _)| format!("{series} label {label}")));
            lines.insert(series.into());
        }
    }
    lines
}
