//! Reaching the cluster that a role or keyspace names.

use lab::Unmanaged;
use lab::pki::Authority;
use tokio::net::{TcpListener, TcpStream};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn each_fault_of_a_target_is_named_and_passes_by_itself() {
    let (s, elsewhere) = (Scenario::with_cassandra().await, Scenario::without_operator(Default::default()).await);
    // A port that first closes every connection, and later leads to the cluster.
    let gateway = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = gateway.local_addr().unwrap();
    let (open, is_open) = tokio::sync::watch::channel(false);
    tokio::spawn(async move {
        while let Ok((mut client, _)) = gateway.accept().await {
            if *is_open.borrow() {
                let mut node = TcpStream::connect(CASSANDRA.east).await.unwrap();
                tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut node).await });
            }
        }
    });

    let login = |password| login_secret("later", Unmanaged::SUPERUSER, password);
    elsewhere.apply(&login(Unmanaged::SUPERUSER)).await;
    let spec = json!({"login": true, "external": {"contactPoints": [address], "credentialsSecret": "later"}});
    let status = s.declare(&declared(ROLE, "patient", spec), "UnusableSecret").await;
    assert_mentions(message(&status), &["credentialsSecret", "later", "create it in this namespace"]);
    s.apply(&login("wrong")).await;
    assert_mentions(
        message(&s.until_reason(ROLE, "patient", "TargetUnreachable").await),
        &[&address.to_string(), "check"],
    );
    open.send(true).unwrap();
    assert_mentions(message(&s.until_reason(ROLE, "patient", "LoginRefused").await), &["correct Secret later"]);
    s.apply(&login(Unmanaged::SUPERUSER)).await;
    s.until_reason(ROLE, "patient", "Ready").await;
    CASSANDRA.log_in("patient", &s.password("patient-credentials").await).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn tls_checks_the_authority_and_the_name_and_shows_a_client_certificate() {
    let s = Scenario::with_cassandra().await;
    let client = CASSANDRA.authority.client("operator", None).unwrap();
    let trusting = |authority: &Authority| {
        secret("tls", json!({"ca.crt": authority.certificate(), "tls.crt": client.certificate, "tls.key": client.key}))
    };
    let role = |tls| {
        let external = json!({"contactPoints": [CASSANDRA.west], "tls": merged(json!({"secret": "tls"}), tls)});
        declared(ROLE, "secure", json!({"login": true, "external": external}))
    };
    s.apply(&trusting(&Authority::new("stranger").unwrap())).await;
    assert_mentions(
        message(&s.declare(&role(json!({"verifyHostname": false})), "TargetUnreachable").await),
        &["UnknownIssuer"],
    );
    s.apply(&trusting(&CASSANDRA.authority)).await;
    s.until_reason(ROLE, "secure", "Ready").await;
    assert_mentions(message(&s.declare(&role(json!({})), "TargetUnreachable").await), &["not valid for name"]);
    s.declare(&role(json!({"serverName": "localhost"})), "Ready").await;

    let generated = s.get("Secret", "secure-credentials").await;
    assert_eq!(decoded(&generated["data"]["ca.crt"]), CASSANDRA.authority.certificate().into_bytes());
    CASSANDRA.log_in("secure", &s.password("secure-credentials").await).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn there_is_one_target_and_a_datacenter_is_waited_for() {
    let s = Scenario::new().await;
    let role = |spec| json!({"apiVersion": "cassandra.datastax.com/v1beta1", "kind": ROLE, "metadata": {"name": "app"}, "spec": spec});
    let managed = json!({"datacenter": {"name": "dc1"}});
    for spec in [json!({}), merged(managed.clone(), json!({"external": {"contactPoints": ["127.0.0.1"]}}))] {
        assert_mentions(&s.try_apply(&role(spec)).await.unwrap_err(), &["datacenter", "external"]);
    }
    assert_mentions(message(&s.declare(&role(managed.clone()), "TargetMissing").await), &["dc1", "create it"]);
    assert_mentions(&s.try_apply(&role(merged(managed, json!({"name": "other"})))).await.unwrap_err(), &["name"]);

    s.nodes.stall_start(&s.namespace, &pod(0), true);
    s.apply(&datacenter(json!({}))).await;
    assert_mentions(message(&s.until_reason(ROLE, "app", "TargetNotReady").await), &["describe cassdc dc1"]);
    s.nodes.stall_start(&s.namespace, &pod(0), false);
    // The simulated nodes serve no CQL, so this is as far as it gets.
    s.until_reason(ROLE, "app", "TargetUnreachable").await;
}
