//! Roles, TLS, the keystore and Pod Security.

use lab::What;
use lab::pki::{Authority, Identity};

use crate::support::*;

pub fn tls_secret(name: &str, trusted: &Authority, identity: Identity) -> Value {
    secret(name, json!({"ca.crt": trusted.certificate(), "tls.crt": identity.certificate, "tls.key": identity.key}))
}

pub fn management_tls() -> Value {
    json!({"manual": {"clientSecretName": "client", "serverSecretName": "server"}})
}

/// Returns the authority that signed both sides' certificates.
pub async fn apply_tls_secrets(s: &Scenario) -> Authority {
    let authority = Authority::new("test").unwrap();
    s.apply(&tls_secret("server", &authority, authority.server(&["any.name"]).unwrap())).await;
    s.apply(&tls_secret("client", &authority, authority.client("operator", None).unwrap())).await;
    authority
}

#[tokio::test(flavor = "multi_thread")]
async fn the_management_api_is_called_over_mutual_tls() {
    let s = Scenario::new().await;
    let authority = apply_tls_secrets(&s).await;
    s.converge(&datacenter(json!({"size": 2, "managementApiAuth": management_tls()}))).await;
    assert_eq!(s.ring("demo").members.len(), 2);

    let stranger = Authority::new("stranger").unwrap();
    s.apply(&tls_secret("client", &stranger, authority.client("operator", None).unwrap())).await;
    s.until_told("dc1", &["invalid peer certificate", "managementApiAuth"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn roles_follow_their_secrets_and_passwords_stay_secret() {
    let s = Scenario::new().await;
    let awkward = "a b+c&d='e'%20#ü\"";
    s.apply(&secret("admin", json!({"username": "The Admin", "password": awkward}))).await;
    s.apply(&secret("app", json!({"username": "app", "password": "first-password"}))).await;
    let users = json!([{"secretName": "app", "superuser": false}]);
    s.converge(&datacenter(json!({"superuserSecretName": "admin", "users": users}))).await;

    let roles = s.ring("demo").roles;
    assert_eq!((roles["The Admin"].password.as_str(), roles["The Admin"].superuser), (awkward, true));
    assert_eq!((roles["app"].password.as_str(), roles["app"].superuser), ("first-password", false));
    assert!(s.get("Secret", "demo-superuser").await.is_null());

    s.apply(&secret("app", json!({"username": "app", "password": "second-password"}))).await;
    s.until("the new password", async || s.ring("demo").roles["app"].password == "second-password").await;
    s.converge(&datacenter(json!({"users": users}))).await;
    assert!(s.ring("demo").roles["demo-superuser"].superuser);
    assert_eq!(s.pods_that(What::RoleSet("The Admin".into())).len(), 1);

    let visible = format!("{}{}{}", s.log(), json!(s.list("Event").await), s.get(DATACENTER, "dc1").await);
    for password in ["first-password", "second-password", "b+c", &s.password("demo-superuser").await] {
        assert!(!visible.contains(password), "{password} leaked");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn skip_user_creation_makes_the_secret_and_no_role() {
    let s = Scenario::running(&annotated(datacenter(json!({})), "skip-user-creation", "true")).await;
    assert!(!s.get("Secret", "demo-superuser").await.is_null());
    assert!(s.ring("demo").roles.values().all(|role| !role.login));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_keystore_is_generated_and_reissued_under_the_same_authority() {
    let options = json!({"keystore": "/etc/encryption/node-keystore.jks"});
    let s =
        Scenario::running(&datacenter(json!({"config": {"cassandra-yaml": {"server_encryption_options": options}}})))
            .await;
    let authority = s.get("Secret", "dc1-ca-keystore").await;
    let first = s.get("Secret", "dc1-keystore").await["data"]["node-keystore.jks"].clone();
    s.delete("Secret", "dc1-keystore").await;
    s.until("a new keystore", async || !s.get("Secret", "dc1-keystore").await.is_null()).await;
    let second = s.get("Secret", "dc1-keystore").await["data"]["node-keystore.jks"].clone();

    assert_ne!(first, second);
    assert_eq!(s.get("Secret", "dc1-ca-keystore").await, authority);
    let root = <rustls::pki_types::CertificateDer as rustls::pki_types::pem::PemObject>::from_pem_slice(&decoded(
        &authority["data"]["cert"],
    ))
    .unwrap();
    for keystore in [decoded(&first), decoded(&second)] {
        assert_eq!(keystore[..4], [0xFE, 0xED, 0xFE, 0xED]);
        assert!(keystore.windows(root.len()).any(|window| window == &root[..]));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn pods_pass_restricted_pod_security() {
    let s = Scenario::new().await;
    s.patch(
        "Namespace",
        &s.namespace,
        json!({"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}),
    )
    .await;
    let careless = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "careless"}, "spec": {"containers": [{"name": "c", "image": "i"}]}});
    assert_mentions(&s.try_apply(&careless).await.unwrap_err(), &["violates PodSecurity"]);
    s.converge(&datacenter(json!({}))).await;
    s.converge(&named("dc2", json!({"clusterName": "old", "serverVersion": "3.11.17"}))).await;
}
