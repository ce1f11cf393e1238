//! The current operator against what earlier releases left, as recorded in `tests/recorded/format-*`.

mod interface;
mod record;

use base64::prelude::{BASE64_STANDARD, Engine};
use lab::{Login, Unmanaged, What};

use crate::support::*;

/// The folders under `tests/recorded`. Every test here runs against each.
const FORMATS: [&str; 2] = ["format-1", "format-2"];

fn condition<'a>(resource: &'a Value, kind: &str) -> &'a Value {
    let found = items(&resource["status"]["conditions"]).iter().find(|it| it["type"] == kind);
    found.unwrap_or_else(|| panic!("no condition {kind} in {}", resource["status"]))
}

/// Asserts that every field of `before` still has its value. Fields may have been added.
#[track_caller]
fn assert_kept(before: &Value, now: &Value) {
    assert!(before.is_object(), "nothing to compare: {before}");
    let changes = json_patch::diff(&merged(now.clone(), before.clone()), now);
    assert!(changes.is_empty(), "the operator made these changes: {changes}");
}

impl Scenario {
    /// What an upgrade has to leave alone, as a map by kind and name.
    async fn durable_state(&self) -> Value {
        let mut state = json!({"hostIDs": self.host_ids("dc1").await});
        for kind in ["Pod", CLAIM, "Service", "Secret", TASK, BACKUP_JOB, "MedusaBackup"] {
            for object in self.list(kind).await {
                let (metadata, status) = (&object["metadata"], &object["status"]);
                let mut kept = json!({"uid": metadata["uid"], "data": object["data"]});
                // A new digest of the same spec would restart every pod that is also rendered differently.
                kept["digest"] = metadata["annotations"][key("inputs-digest")].clone();
                if ["completionTime", "finishTime"].iter().any(|end| status[end].is_string()) {
                    kept["status"] = merged(status.clone(), json!({"conditions": null}));
                    kept["complete"] = condition(&object, "Complete")["status"].clone();
                }
                state[kind][text(&metadata["name"])] = merged(json!({}), kept);
            }
        }
        state
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_recorded_datacenter_goes_on_with_no_restart_and_no_job_repeated() {
    // A newer default image is the one difference that may be held back.
    for (format, keeps_image) in FORMATS.into_iter().flat_map(|format| [(format, true), (format, false)]) {
        let mut s = Scenario::without_operator(Default::default()).await;
        let objects = recorded_objects(&format!("{format}/datacenter"));
        s.load_objects(&objects).await;
        let (before, roles) = (s.durable_state().await, s.ring("demo").roles);
        let running = s.get(TASK, "running").await;

        let image = &entry(&s.get("Pod", &pod_in("a", 0)).await["spec"]["containers"], "medusa").clone()["image"];
        let flags = ["--medusa-image", text(image)];
        s.start_operator(if keeps_image { &flags } else { &[] });
        s.reconcile(3).await;
        s.nodes.stall_jobs(&s.namespace, &pod_in("b", 0), false);
        let status = s.outcome(&running).await.unwrap();
        let cleaned: Vec<_> = s.jobs("cleanup").into_iter().map(|(pod, _)| pod).collect();
        assert_eq!(cleaned, [pod_in("b", 0), pod_in("c", 0)], "rack a was done, and rack b had its job already");
        assert_eq!((&status["startTime"], &status["succeeded"]), (&running["status"]["startTime"], &json!(3)));

        // New jobs queue behind older ones, so any that was begun again is over when these are.
        s.succeed(&task("new", "scrub", json!({}))).await;
        s.succeed(&medusa(BACKUP_JOB, "new", json!({}))).await;
        assert_eq!((s.jobs("flush"), s.nodes.backups()), (vec![], vec!["new".to_owned()]));

        // The recorded status says Ready too. That of a new generation can only be the current operator's.
        s.patch(DATACENTER, "dc1", json!({"spec": {"additionalLabels": {"upgraded": "true"}}})).await;
        s.until_ready("dc1").await;
        s.reconcile(3).await;
        s.until_ready("dc1").await;
        let (held, recorded) = (s.condition("dc1", "RequiresUpdate").await, of_kind(&objects, DATACENTER));
        let since = &condition(recorded, "RequiresUpdate")["lastTransitionTime"];
        if keeps_image {
            assert_eq!((text(&held["status"]), &held["lastTransitionTime"]), ("False", since), "{held}");
        }

        let mut removals = s.writes();
        removals.retain(|it| it.subresource == "eviction" || (it.resource == "pods" && it.verb.starts_with("delete")));
        assert!(removals.is_empty(), "the operator restarted pods: {removals:?}");
        assert_eq!([What::Drained, What::Launched].map(|what| s.pods_that(what)).concat(), [""; 0]);
        assert_kept(&before, &s.durable_state().await);
        assert_eq!(s.ring("demo").roles, roles);
        s.assert_whole(3).await;
    }
}

/// The name of a recording's role and of its keyspace, in the Cassandra cluster that all tests share.
fn cql_name(format: &str) -> String {
    format.replace('-', "_")
}

/// Gives the recording the address and the host IDs of the Cassandra cluster that runs now.
async fn point_at_cassandra(objects: &mut [Value], admin: &Login) {
    let local = admin.select("host_id FROM system.local WHERE key = ?", "local").await.unwrap();
    let (address, encoded) = (CASSANDRA.east, |text: String| BASE64_STANDARD.encode(text));
    for object in objects {
        let patch = if object["kind"] == "Secret" {
            json!({"data": {"contactPoints": encoded(address.to_string()), "port": encoded(address.port().to_string())}})
        } else {
            let status = json!({"cluster": {"hostIDs": [local[0]["host_id"]]}});
            json!({"spec": {"external": {"contactPoints": [address]}}, "status": status})
        };
        json_patch::merge(object, &patch);
    }
}

/// Setting a password changes its salted hash, and altering a keyspace its write time, even to the same value.
async fn stored(admin: &Login, name: &str) -> Vec<Value> {
    let keyspace = "replication, durable_writes, writetime(durable_writes) FROM system_schema.keyspaces";
    let mut rows = admin.select("* FROM system_auth.roles WHERE role = ?", name).await.unwrap();
    rows.extend(admin.select(&format!("{keyspace} WHERE keyspace_name = ?"), name).await.unwrap());
    assert_eq!(rows.len(), 2);
    rows
}

#[tokio::test(flavor = "multi_thread")]
async fn a_recorded_role_and_keyspace_are_untouched_and_still_managed() {
    for format in FORMATS {
        let (name, mut objects) = (cql_name(format), recorded_objects(&format!("{format}/cql")));
        let password = String::from_utf8(decoded(&of_kind(&objects, "Secret")["data"]["password"])).unwrap();
        let admin = by_hand(&[
            &format!("CREATE KEYSPACE {name} WITH replication = {{'class': 'NetworkTopologyStrategy', 'east': 1}}"),
            &format!("CREATE ROLE {name} WITH LOGIN = true AND PASSWORD = '{password}'"),
            &format!("GRANT SELECT, MODIFY ON KEYSPACE {name} TO {name}"),
        ])
        .await;
        point_at_cassandra(&mut objects, &admin).await;
        let mut s = Scenario::without_operator(Default::default()).await;
        s.apply(&login_secret("admin", Unmanaged::SUPERUSER, Unmanaged::SUPERUSER)).await;
        s.load_objects(&objects).await;
        let (rows, secret) = (stored(&admin, &name).await, s.get("Secret", "app-credentials").await);

        // These edits ask for what is so already. The new generation shows when the current operator has looked.
        s.start_operator(&[]);
        for (kind, spec) in [(KEYSPACE, json!({"durableWrites": true})), (ROLE, json!({"superuser": false}))] {
            s.patch(kind, "app", json!({"spec": spec})).await;
            let (status, recorded) = (s.until_reason(kind, "app", "Ready").await, &of_kind(&objects, kind)["status"]);
            assert_eq!(status["origin"], "Created");
            assert_kept(&recorded["live"], &status["live"]);
        }

        // Only the recorded status says that this right was the operator's to give, and so to take away.
        s.patch(ROLE, "app", json!({"spec": {"grants": [{"keyspace": name, "permissions": ["SELECT"]}]}})).await;
        let status = s.until_reason(ROLE, "app", "Ready").await;
        assert_eq!(status["live"]["grants"], json!([format!("SELECT on keyspace {name}")]));

        assert_eq!(stored(&admin, &name).await, rows);
        let kept = json!({"metadata": {"uid": secret["metadata"]["uid"]}, "data": secret["data"]});
        assert_kept(&kept, &s.get("Secret", "app-credentials").await);
        CASSANDRA.log_in(&name, &password).await.unwrap();
    }
}
