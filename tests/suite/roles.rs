//! `CassandraRole`, in real Cassandra that the operator does not run.

use std::collections::BTreeMap;

use lab::Login;

use crate::support::*;

/// Also makes a keyspace with the table `t`.
async fn with_table(keyspace: &str, statements: &[&str]) -> Login {
    let replication = "{'class': 'NetworkTopologyStrategy', 'east': 1}";
    let create = format!("CREATE KEYSPACE {keyspace} WITH replication = {replication}");
    by_hand(&[&[&*create, &format!("CREATE TABLE {keyspace}.t (id int PRIMARY KEY)")], statements].concat()).await
}

/// Whether the role may read that table, and may write it. `None` if it cannot log in.
async fn rights(role: &str, password: &str, keyspace: &str) -> Option<[bool; 2]> {
    let login = CASSANDRA.log_in(role, password).await.ok()?;
    let may = async |statement: String| {
        let outcome = login.run(&statement).await;
        outcome.inspect_err(|refusal| assert_mentions(&format!("{refusal:#}"), &["has no"])).is_ok()
    };
    Some([
        may(format!("SELECT * FROM {keyspace}.t")).await,
        may(format!("INSERT INTO {keyspace}.t (id) VALUES (1)")).await,
    ])
}

/// The role's row, with the salted hash that any setting of the password changes.
async fn stored(admin: &Login, role: &str) -> Option<Value> {
    admin.select("* FROM system_auth.roles WHERE role = ?", role).await.unwrap().pop()
}

fn grant(keyspace: &str, permissions: &[&str]) -> Value {
    json!([{"keyspace": keyspace, "permissions": permissions}])
}

#[tokio::test(flavor = "multi_thread")]
async fn a_generated_secret_logs_in_and_only_the_policy_drops_the_role() {
    let s = Scenario::with_cassandra().await;
    let admin = with_table("fresh", &[]).await;
    let role = declared(ROLE, "fresh", json!({"login": true, "grants": grant("fresh", &["SELECT"])}));
    assert_eq!(s.declare(&role, "Ready").await["origin"], "Created");

    let data = s.get("Secret", "fresh-credentials").await["data"].take();
    let mut data: BTreeMap<_, _> = data
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| (key, String::from_utf8(decoded(value)).unwrap()))
        .collect();
    let (password, node) = (data.remove(&"password".to_owned()).unwrap(), CASSANDRA.east);
    let expected = json!({
        "username": "fresh", "contactPoints": node, "host": node.ip(), "port": node.port().to_string(),
        "localDatacenter": "east",
    });
    assert_eq!(json!(data), expected);
    assert_eq!(rights("fresh", &password, "fresh").await, Some([true, false]));

    let before = stored(&admin, "fresh").await;
    s.undeclare(ROLE, "fresh").await;
    assert_eq!(rights("fresh", &password, "fresh").await, Some([true, false]));
    let status = s.declare(&annotated(role, "resource-policy", "delete"), "Ready").await;
    assert_eq!((text(&status["origin"]), text(&status["passwordSecret"])), ("Adopted", "fresh-credentials"));
    assert_eq!(stored(&admin, "fresh").await, before);

    s.undeclare(ROLE, "fresh").await;
    assert_eq!((stored(&admin, "fresh").await, s.get("Secret", "fresh-credentials").await), (None, Value::Null));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_was_added_by_hand_stays_and_what_is_no_longer_declared_goes() {
    let s = Scenario::with_cassandra().await;
    let statements = [
        "CREATE ROLE legacy WITH LOGIN = true AND PASSWORD = 'theirs'",
        "CREATE ROLE legacy_team",
        "CREATE ROLE legacy_writers",
        "CREATE ROLE legacy_admins",
        "GRANT legacy_writers TO legacy_admins",
        "GRANT legacy_team TO legacy",
        "GRANT SELECT ON legacy.t TO legacy",
        "GRANT MODIFY ON KEYSPACE legacy TO legacy_writers",
    ];
    let admin = with_table("legacy", &statements).await;
    let (before, role) = (stored(&admin, "legacy").await, |spec| declared(ROLE, "legacy", spec));
    let by_hand =
        json!({"login": true, "superuser": false, "memberOf": ["legacy_team"], "grants": ["SELECT on table legacy.t"]});

    let observed = annotated(role(json!({"superuser": true})), "reconciliation-policy", "skip");
    let status = s.declare(&annotated(observed, "resource-policy", "delete"), "Paused").await;
    assert_eq!((&status["live"], &status["origin"]), (&by_hand, &Value::Null));
    s.undeclare(ROLE, "legacy").await;
    assert_eq!(stored(&admin, "legacy").await, before);

    for spec in [
        json!({"memberOf": ["legacy_writers"]}),
        json!({"grants": grant("legacy", &["ALL"])}),
        json!({"superuser": true}),
    ] {
        let status = s.declare(&role(spec), "Ready").await;
        assert_eq!((text(&status["origin"]), &status["addedByHand"]), ("Adopted", &by_hand));
        assert_eq!(rights("legacy", "theirs", "legacy").await, Some([true, true]));
        assert_eq!(s.declare(&role(json!({})), "Ready").await["live"], by_hand);
        assert_eq!(rights("legacy", "theirs", "legacy").await, Some([true, false]));
    }
    assert_eq!(stored(&admin, "legacy").await, before);

    // Cassandra refuses to grant a role that is inherited.
    s.declare(&role(json!({"memberOf": ["legacy_admins", "legacy_writers"]})), "Ready").await;
    // Without the record of what was declared, nothing is taken away.
    s.declare(&role(json!({"memberOf": ["legacy_writers"]})), "Ready").await;
    s.undeclare(ROLE, "legacy").await;
    s.declare(&role(json!({})), "Ready").await;
    assert_eq!(rights("legacy", "theirs", "legacy").await, Some([true, true]));
}

#[tokio::test(flavor = "multi_thread")]
async fn odd_names_and_passwords_stay_text_and_a_secret_rotates_the_password() {
    let mut s = Scenario::with_cassandra().await;
    let (name, team) = ("O'Neil; DROP ROLE \"Ünï\" --", "The \"A\" team's $$");
    let (first, second) = ("it's; $$ \"Pässword\" ", "' AND SUPERUSER = true; --\\");
    let admin = with_table("\"Odd\"", &[]).await;
    s.apply(&secret("pass", json!({"word": first}))).await;
    let writes =
        json!([{"keyspace": "Odd", "table": "t", "permissions": ["MODIFY"]}, {"role": name, "permissions": ["ALTER"]}]);
    s.apply(&declared(ROLE, "team", json!({"name": team, "grants": writes}))).await;
    let spec = json!({"name": name, "passwordSecret": {"name": "pass", "key": "word"}, "memberOf": [team]});
    s.declare(&declared(ROLE, "odd", spec), "Ready").await;
    s.until_reason(ROLE, "team", "Ready").await;
    assert_eq!(rights(name, first, "\"Odd\"").await, Some([false, true]));

    // Neither a new revision of the Secret nor a new operator process sets it again.
    let (before, revision) = (stored(&admin, name).await, async |s: &Scenario| {
        s.get(ROLE, "odd").await["status"]["passwordRevision"].take()
    });
    let source = |revision: Value| text(&revision).split('/').next().map(String::from);
    let earlier = source(revision(&s).await);
    s.restart_operator(&[]);
    s.apply(&secret("pass", json!({"word": first, "other": "key"}))).await;
    s.until("the Secret to be read again", async || source(revision(&s).await) != earlier).await;
    assert_eq!(stored(&admin, name).await, before);

    s.apply(&secret("pass", json!({"word": second}))).await;
    s.until("the new password to work", async || rights(name, second, "\"Odd\"").await == Some([false, true])).await;
    assert_eq!(rights(name, first, "\"Odd\"").await, None);
    let told = format!("{}{}{}", s.log(), json!(s.list("Event").await), json!(s.list(ROLE).await));
    assert!(told.contains("WITH PASSWORD") && !told.contains("Pässword") && !told.contains("true; --"), "{told}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_older_of_two_claims_wins_and_the_operators_own_login_is_refused() {
    let s = Scenario::with_cassandra().await;
    let statements = [
        "CREATE ROLE granters",
        "GRANT CREATE, DESCRIBE ON ALL ROLES TO granters",
        "GRANT AUTHORIZE, SELECT ON KEYSPACE claimed TO granters",
        "CREATE ROLE granter WITH LOGIN = true AND PASSWORD = 'modest'",
        "GRANT granters TO granter",
    ];
    let admin = with_table("claimed", &statements).await;
    s.apply(&login_secret("admin", "granter", "modest")).await;
    s.apply(&secret("pass", json!({"password": "older"}))).await;
    let role = |name, permission| {
        let spec =
            json!({"name": "claimed", "passwordSecret": {"name": "pass"}, "grants": grant("claimed", &[permission])});
        declared(ROLE, name, spec)
    };
    s.declare(&role("first", "SELECT"), "Ready").await;
    let by_name = json!({"spec": {"external": {"contactPoints": [format!("localhost:{}", CASSANDRA.east.port())]}}});
    for rival in [role("second", "MODIFY"), merged(role("third", "MODIFY"), by_name)] {
        let status = s.declare(&annotated(rival, "resource-policy", "delete"), "ClaimedByAnother").await;
        assert_mentions(message(&status), &["/first", "delete one"]);
    }
    s.undeclare(ROLE, "third").await;
    assert_eq!(rights("claimed", "older", "claimed").await, Some([true, false]));

    s.undeclare(ROLE, "first").await;
    s.until_warned("CqlFailed", "give that right to the login in credentialsSecret").await;
    admin.run("GRANT MODIFY ON KEYSPACE claimed TO granters").await.unwrap();
    s.until_reason(ROLE, "second", "Ready").await;
    assert_eq!(rights("claimed", "older", "claimed").await, Some([true, true]));

    for own in ["granter", "granters"] {
        let before = stored(&admin, own).await;
        s.declare(
            &annotated(declared(ROLE, own, json!({"login": false})), "resource-policy", "delete"),
            "ReservedRole",
        )
        .await;
        s.undeclare(ROLE, own).await;
        assert_eq!(stored(&admin, own).await, before);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_password_that_somebody_else_set_is_never_replaced_by_a_generated_one() {
    let s = Scenario::with_cassandra().await;
    let weak = ["CREATE ROLE weak WITH LOGIN = true AND PASSWORD = 'weak'", "GRANT DESCRIBE ON ALL ROLES TO weak"];
    let admin = by_hand(&weak).await;
    s.declare(&declared(ROLE, "promoted", json!({})), "Ready").await;
    s.apply(&login_secret("weak", "weak", "weak")).await;
    let refused = json!({"login": true, "external": {"credentialsSecret": "weak"}});
    s.declare(&declared(ROLE, "overtaken", refused), "CqlFailed").await;

    for (verb, role) in [("ALTER", "promoted"), ("CREATE", "overtaken")] {
        admin.run(&format!("{verb} ROLE {role} WITH LOGIN = true AND PASSWORD = 'theirs'")).await.unwrap();
        s.patch(ROLE, role, json!({"spec": {"superuser": false, "external": {"credentialsSecret": "admin"}}})).await;
        assert_eq!(s.until_reason(ROLE, role, "Ready").await["passwordSecret"], Value::Null);
        CASSANDRA.log_in(role, "theirs").await.unwrap();
    }
}
