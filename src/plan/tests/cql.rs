//! Roles and keyspaces, pass by pass, and the CQL that they are turned into.

use std::sync::Arc;

use kube::ResourceExt;
use serde_json::json;

use super::{NOTHING, says};
use crate::api::{CassandraKeyspace, CassandraRole, LiveKeyspace, Rights, keys, stored_time};
use crate::model::cql::identifier;
use crate::model::secret_value;
use crate::simulate::testbed::{Testbed, assert_mentions, sized};

fn rights(grants: &[&str]) -> Option<Rights> {
    Some(Rights { login: true, grants: grants.iter().map(|it| it.to_string()).collect(), ..Default::default() })
}

fn replicated(replicas: u32) -> Option<LiveKeyspace> {
    let replication = [("dc1".into(), replicas.to_string())].into();
    Some(LiveKeyspace { strategy: "NetworkTopologyStrategy".into(), replication, durable_writes: true })
}

#[test]
fn a_new_role_has_its_secret_and_its_origin_stored_before_it_is_created() {
    let mut bed = Testbed::ready(json!({}));
    bed.services.roles = vec![None, rights(&[])];
    let mut role: CassandraRole = bed.create("app", json!({"login": true}));
    let create = "CREATE ROLE 'app' WITH LOGIN = true AND SUPERUSER = false AND PASSWORD = 'simulated'";
    assert_eq!(bed.drive(&mut role), ["create Secret app-credentials", "save", create, "save"]);
    assert_eq!(says(&role), "Ready: The role has what is declared");
    assert_eq!(bed.drive(&mut role), NOTHING);
}

#[test]
fn the_generated_secret_follows_the_contact_points_and_keeps_its_password() {
    let mut bed = Testbed::ready(json!({}));
    bed.services.roles = vec![None, rights(&[])];
    let mut role: CassandraRole = bed.create("app", json!({"login": true}));
    bed.drive(&mut role);
    bed.edit(json!({"config": {"cassandra-yaml": {"native_transport_port": 9043}}})).settle();
    assert_eq!(bed.drive(&mut role), ["patch Secret app-credentials"]);
    let value = |key| secret_value(&bed.world().secrets["app-credentials"], key).unwrap();
    assert_eq!([value("port"), value("password")], [&b"9043"[..], b"simulated"]);
}

#[test]
fn a_creation_whose_outcome_was_never_stored_counts_only_if_the_role_has_the_generated_password() {
    for (password, origin) in [("simulated", "Created"), ("theirs", "Adopted")] {
        let mut bed = Testbed::ready(json!({}));
        let mut role: CassandraRole = bed.create("app", json!({"login": true}));
        bed.drive(&mut role);
        // As it was stored just before the statement.
        role.status.as_mut().unwrap().password_revision = None;
        bed.services.roles = vec![rights(&[])];
        bed.services.password_hash = Some(bcrypt::hash(password, 4).unwrap());
        assert_eq!(bed.drive(&mut role), ["save"]);
        assert_eq!(json!(role.status)["origin"], origin);
    }
}

#[test]
fn an_adopted_role_keeps_its_password_and_loses_only_what_was_declared() {
    let mut bed = Testbed::ready(json!({}));
    let (by_hand, declared) = ("MODIFY on keyspace logs", "SELECT on table shop.orders");
    bed.services.roles = vec![rights(&[by_hand]), rights(&[by_hand, declared])];
    let grant = json!({"permissions": ["select"], "keyspace": "shop", "table": "orders"});
    let mut role: CassandraRole = bed.create("app", json!({"login": true, "grants": [grant]}));
    assert_eq!(bed.drive(&mut role), ["save", r#"GRANT SELECT ON TABLE "shop"."orders" TO 'app'"#, "save"]);
    assert_mentions(&says(&role), "its password is left alone");
    role.spec.grants.clear();
    assert_eq!(bed.drive(&mut role), [r#"REVOKE SELECT ON TABLE "shop"."orders" FROM 'app'"#]);
}

#[test]
fn users_text_stays_text() {
    let mut bed = Testbed::ready(json!({}));
    let secret = json!({"metadata": {"name": "pw"}, "stringData": {"password": "it's'; --"}});
    bed.world_mut().secrets.insert("pw".into(), Arc::new(serde_json::from_value(secret).unwrap()));
    bed.services.roles = vec![None, rights(&[])];
    let spec = json!({"name": "o'brien", "passwordSecret": {"name": "pw"}, "memberOf": ["a' TO 'b"]});
    let mut role: CassandraRole = bed.create("odd", spec);
    let statements: Vec<_> = bed.drive(&mut role).into_iter().filter(|call| call != "save").collect();
    let create = "CREATE ROLE 'o''brien' WITH LOGIN = true AND SUPERUSER = false AND PASSWORD = 'it''s''; --'";
    assert_eq!(statements, [create, "GRANT 'a'' TO ''b' TO 'o''brien'"]);
    assert!(!json!(role.status).to_string().contains("it's"));
    assert_eq!(identifier(r#"a"b"#), r#""a""b""#);
}

#[test]
fn the_operators_own_login_and_a_role_that_an_older_resource_declares_are_refused() {
    let mut bed = Testbed::ready(json!({}));
    let mut own: CassandraRole = bed.create("own", json!({"name": "demo-superuser"}));
    assert_eq!(bed.drive(&mut own), ["save"]);
    assert_mentions(&says(&own), "ReservedRole");
    bed.services.other_roles = vec![Arc::new(bed.create("older", json!({"name": "app"})))];
    let mut newer: CassandraRole = bed.create("newer", json!({"name": "app"}));
    assert_eq!(bed.drive(&mut newer), ["save"]);
    assert_mentions(&says(&newer), "ClaimedByAnother: CassandraRole home/older");
}

#[test]
fn a_keyspace_is_created_and_its_new_replicas_are_repaired() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let statement = |verb, replicas| {
        format!(
            r#"{verb} KEYSPACE "shop" WITH replication = {{'class': 'NetworkTopologyStrategy', 'dc1': '{replicas}'}} AND durable_writes = true"#
        )
    };
    bed.services.keyspaces = vec![None, replicated(1), replicated(1), replicated(2)];
    let mut keyspace: CassandraKeyspace = bed.create("shop", json!({"replication": {"dc1": 1}}));
    assert_eq!(bed.drive(&mut keyspace), ["save", &statement("CREATE", 1), "save"]);
    keyspace.spec.replication = Some([("dc1".into(), 2)].into());
    assert_eq!(bed.drive(&mut keyspace), ["save", &statement("ALTER", 2), "create repair task", "save"]);
    assert_mentions(&says(&keyspace), "Repairing: The new replicas in dc1 lack data");
}

#[test]
fn more_replicas_than_nodes_are_refused_and_skip_only_looks() {
    let mut bed = Testbed::ready(json!({}));
    let mut large: CassandraKeyspace = bed.create("large", json!({"replication": {"dc1": 2}}));
    assert_eq!(bed.drive(&mut large), ["save"]);
    assert_mentions(&says(&large), "above the node count");
    let mut paused: CassandraKeyspace = bed.create("paused", json!({"replication": {"dc1": 1}}));
    paused.annotations_mut().insert(keys::RECONCILIATION_POLICY.into(), "skip".into());
    assert_eq!(bed.drive(&mut paused), ["save"]);
    assert_mentions(&says(&paused), "Paused: It differs from the spec, first by CREATE KEYSPACE");
}

#[test]
fn only_the_policy_delete_drops_a_keyspace() {
    for (policy, calls) in
        [("delete", &[r#"DROP KEYSPACE IF EXISTS "shop""#, "Remove finalizer"][..]), ("keep", &["Remove finalizer"])]
    {
        let mut bed = Testbed::ready(json!({}));
        bed.services.keyspaces = vec![replicated(1)];
        let mut keyspace: CassandraKeyspace = bed.create("shop", json!({"replication": {"dc1": 1}}));
        bed.drive(&mut keyspace);
        keyspace.annotations_mut().insert(keys::RESOURCE_POLICY.into(), policy.into());
        keyspace.finalizers_mut().push(keys::FINALIZER.into());
        keyspace.metadata.deletion_timestamp = Some(stored_time(bed.world().now));
        assert_eq!(bed.drive(&mut keyspace), calls);
    }
}
