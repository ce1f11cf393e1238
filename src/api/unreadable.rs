//! Objects that the API server accepts and our types do not.
//!
//! Such an object is read as a stand-in, which has the readable fields and carries the problem. So it is never taken
//! for absent, and whoever would act on it asks for `problem` first. kube's `DeserializeGuard` would not do: it fails
//! on bad metadata and on deep nesting, and it loses the datacenter that a job names.

use k8s_openapi::jiff::Timestamp;
use kube::Resource;
use kube::api::ObjectMeta;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use super::Problem;

/// serde_json refuses a whole list or watch event at 128 levels.
pub const MAX_DEPTH: usize = 120;

/// The annotations of a stand-in. No stored object has them, since the API server refuses a space in a key.
const FIELD: &str = "unreadable field";
const MESSAGE: &str = "unreadable message";

/// Each costs a parse of the whole object.
const MAX_REPAIRS: usize = 16;
/// Takes the place of an unreadable time, so that nothing falls due or expires.
const FAR_FUTURE: &str = "9999-01-01T00:00:00Z";
/// These are removed instead, so that no job counts as finished.
const END_TIMES: [&str; 2] = ["completionTime", "finishTime"];

/// Why the object is only a stand-in.
pub fn problem(metadata: &ObjectMeta) -> Option<Problem> {
    let annotations = metadata.annotations.as_ref()?;
    Some(Problem::new(annotations.get(FIELD)?, annotations.get(MESSAGE)?))
}

pub fn take_problem(metadata: &mut ObjectMeta) -> Option<Problem> {
    let annotations = metadata.annotations.as_mut()?;
    Some(Problem::new(annotations.remove(FIELD)?, annotations.remove(MESSAGE)?))
}

/// The object, or its stand-in. It fails only on something that has no name, and so is no stored object.
pub fn read<K: Resource + DeserializeOwned + Default>(mut object: Value) -> Result<K, serde_json::Error> {
    // Any writer can set these times, and nothing depends on them.
    let managers = object.pointer_mut("/metadata/managedFields").and_then(Value::as_array_mut);
    for manager in managers.into_iter().flatten().filter_map(Value::as_object_mut) {
        manager.retain(|key, value| key != "time" || !is_bad_time(value));
    }
    if let Some(field) = too_deep(&object) {
        mark(&mut object, Problem::new(field, format!("is nested {MAX_DEPTH} levels deep or more; flatten it")));
    }
    for repairs in 0..MAX_REPAIRS {
        let mut flaw = match parse(&object) {
            Ok(parsed) => return Ok(parsed),
            Err(flaw) if !object["metadata"]["name"].is_string() => return Err(flaw.error),
            Err(flaw) => flaw,
        };
        let problem = flaw.problem(&object);
        mark(&mut object, problem);
        if repairs >= MAX_REPAIRS / 2 && flaw.path.first().is_some_and(|section| section == "status") {
            flaw.path.truncate(1);
        }
        if !(flaw.postpone(&mut object) || flaw.remove(&mut object)) {
            break;
        }
    }
    let mut blank = K::default();
    *blank.meta_mut() = readable_part(object["metadata"].take());
    Ok(blank)
}

/// The value without the fields that cannot be read.
pub fn readable_part<T: DeserializeOwned + Default>(mut value: Value) -> T {
    for _ in 0..MAX_REPAIRS {
        match parse(&value) {
            Ok(parsed) => return parsed,
            Err(flaw) if flaw.remove(&mut value) => {}
            Err(_) => break,
        }
    }
    T::default()
}

/// The first problem is the one that is told.
fn mark(object: &mut Value, Problem { field, message }: Problem) {
    if object["metadata"].is_object() && object["metadata"]["annotations"][FIELD].is_null() {
        json_patch::merge(object, &json!({"metadata": {"annotations": {FIELD: field, MESSAGE: message}}}));
    }
}

fn too_deep(object: &Value) -> Option<String> {
    fn reaches(value: &Value, depth: usize) -> bool {
        match value {
            _ if depth == 0 => true,
            Value::Array(items) => items.iter().any(|item| reaches(item, depth - 1)),
            Value::Object(fields) => fields.values().any(|field| reaches(field, depth - 1)),
            _ => false,
        }
    }
    // In metadata only managedFields can nest, and its far end is not needed.
    object.as_object()?.iter().filter(|(section, _)| *section != "metadata").find_map(|(section, fields)| {
        let (field, _) = fields.as_object()?.iter().find(|(_, value)| reaches(value, MAX_DEPTH - 2))?;
        Some(format!("{section}.{field}"))
    })
}

fn is_bad_time(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.parse::<Timestamp>().is_err())
}

struct Flaw {
    /// Keys and indexes.
    path: Vec<String>,
    /// The same, as a user writes it.
    field: String,
    error: serde_json::Error,
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Flaw> {
    // Keeping track of the path copies every key, so that is left for a second attempt.
    T::deserialize(value).or_else(|_| serde_path_to_error::deserialize(value)).map_err(|error| {
        let path = error.path().iter().map_while(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            Segment::Enum { .. } | Segment::Unknown => None,
        });
        Flaw { path: path.collect(), field: error.path().to_string(), error: error.into_inner() }.narrowed(value)
    })
}

fn pointer(path: &[String]) -> String {
    path.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
}

impl Flaw {
    /// serde's path ends at a struct with a flattened part. What the schema lets through in such a part is a time.
    fn narrowed(mut self, root: &Value) -> Self {
        fn bad_time(value: &Value) -> Option<Vec<(String, bool)>> {
            let within = |step, value| Some([vec![step], bad_time(value)?].concat());
            match value {
                Value::Array(items) => items.iter().zip(0..).find_map(|(it, at)| within((format!("{at}"), true), it)),
                Value::Object(fields) => fields.iter().find_map(|(key, it)| match key.ends_with("Time") {
                    true if is_bad_time(it) => Some(vec![(key.clone(), false)]),
                    _ => within((key.clone(), false), it),
                }),
                _ => None,
            }
        }
        let inside = root.pointer(&pointer(&self.path)).filter(|_| !self.path.is_empty()).and_then(bad_time);
        for (step, is_index) in inside.into_iter().flatten() {
            self.field += &if is_index { format!("[{step}]") } else { format!(".{step}") };
            self.path.push(step);
        }
        self
    }

    fn problem(&self, root: &Value) -> Problem {
        let is_time = self.field.contains("Time") && root.pointer(&pointer(&self.path)).is_some_and(is_bad_time);
        let message = if is_time {
            "cannot be read as a time; write one like 2030-01-31T12:00:00Z, before the year 9999, or remove it".into()
        } else {
            format!("cannot be read: {}; correct the field, or remove it", self.error)
        };
        Problem::new(&self.field, message)
    }

    /// Returns whether the flaw may have been a time, and was replaced.
    fn postpone(&self, root: &mut Value) -> bool {
        let is_end = self.path.last().is_some_and(|key| END_TIMES.contains(&&**key));
        let time = root.pointer_mut(&pointer(&self.path)).filter(|value| !is_end && is_bad_time(value));
        time.map(|time| *time = FAR_FUTURE.into()).is_some()
    }

    /// Returns whether there was something to remove.
    fn remove(&self, root: &mut Value) -> bool {
        let Some((last, parent)) = self.path.split_last() else { return false };
        match root.pointer_mut(&pointer(parent)) {
            Some(Value::Object(fields)) => fields.remove(last).is_some(),
            Some(Value::Array(items)) => {
                last.parse().ok().filter(|index| *index < items.len()).map(|index| items.remove(index)).is_some()
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use k8s_openapi::api::core::v1::Secret;

    use super::*;
    use crate::api::{CassandraTask, Job, Manifest, MedusaRestoreJob, ScheduledTask};

    const NEVER: &str = "9999-12-31T23:59:59Z";

    fn stand_in<K: Resource + DeserializeOwned + Default>(spec: Value, status: Value) -> (K, String) {
        let object: K = read(json!({"metadata": {"name": "n"}, "spec": spec, "status": status})).unwrap();
        assert_eq!(object.meta().name.as_deref(), Some("n"));
        let field = problem(object.meta()).expect("a problem").field;
        (object, field)
    }

    #[test]
    fn an_unreadable_time_is_never_due_and_ends_no_job() {
        let spec = json!({"datacenter": {"name": "dc1"}, "scheduledTime": NEVER});
        let (task, field) = stand_in::<CassandraTask>(spec, json!({"startTime": NEVER, "completionTime": NEVER}));
        assert_eq!((&*field, task.datacenter(), task.is_finished()), ("spec.scheduledTime", "dc1", false));
        assert!(task.is_running() && task.spec.scheduled_time.unwrap().0 > Timestamp::now());
    }

    #[test]
    fn the_field_is_found_in_a_flattened_struct() {
        let spec = json!({"schedule": "@daily", "taskDetails": {"scheduledTime": NEVER}});
        assert_eq!(stand_in::<ScheduledTask>(spec, Value::Null).1, "spec.taskDetails.scheduledTime");

        let condition = json!({"type": "Complete", "status": "False", "lastTransitionTime": NEVER});
        let status = json!({"restoreKey": "k", "conditions": [condition]});
        let (job, field) = stand_in::<MedusaRestoreJob>(json!({"cassandraDatacenter": "dc1", "backup": "b"}), status);
        assert_eq!((&*field, &*job.status.unwrap().restore_key), ("status.conditions[0].lastTransitionTime", "k"));
    }

    #[test]
    fn an_object_beyond_repair_keeps_what_can_be_kept() {
        let conditions = vec![json!({"type": "t", "status": "s", "lastTransitionTime": NEVER}); 100];
        let spec = json!({"datacenter": {"name": "dc1"}});
        assert_eq!(stand_in::<CassandraTask>(spec, json!({"conditions": conditions})).0.datacenter(), "dc1");
        assert_eq!(stand_in::<ScheduledTask>(json!({"schedule": 1}), Value::Null).1, "spec.schedule");
        assert!(read::<CassandraTask>(json!({"message": "not an object of ours"})).is_err());
    }

    #[test]
    fn a_bad_time_in_managed_fields_is_no_problem() {
        let metadata = json!({"name": "n", "managedFields": [{"manager": "m", "time": NEVER}]});
        let secret: Secret = read(json!({"metadata": metadata})).unwrap();
        assert_eq!((problem(&secret.metadata), secret.metadata.managed_fields.unwrap().len()), (None, 1));
    }

    #[test]
    fn one_bad_field_does_not_lose_a_datacenters_status() {
        let status = json!({"lastRollingRestart": NEVER, "nodeStatuses": {"p": {"hostID": "h"}}});
        let manifest: Manifest = read(json!({"metadata": {"name": "n"}, "status": status})).unwrap();
        assert_eq!((manifest.status.last_rolling_restart, manifest.status.node_statuses.len()), (None, 1));
    }
}
