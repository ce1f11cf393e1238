//! Volumes grow, and take no other change.

use crate::support::*;

const TEMPLATE_REQUEST: &str = "/spec/volumeClaimTemplates/0/spec/resources/requests/storage";

fn sized(size: &str, class: &str) -> Value {
    let class = json!({"cassandraDataVolumeClaimSpec": {"storageClassName": class}});
    datacenter(json!({"size": 2, "storageConfig": merged(storage(size), class)}))
}

fn allowed(manifest: Value) -> Value {
    annotated(manifest, "allow-storage-changes", "true")
}

#[tokio::test(flavor = "multi_thread")]
async fn claims_grow_when_allowed_and_never_shrink() {
    let s = Scenario::running(&sized("5Gi", "standard")).await;
    let (pods, claims) = (s.uids("Pod").await, s.uids(CLAIM).await);
    s.apply(&sized("6Gi", "standard")).await;
    s.until_told("dc1", &["requests.storage", "allow-storage-changes=true"]).await;

    s.converge(&allowed(sized("6Gi", "standard"))).await;
    s.until_field("StatefulSet", RACK, TEMPLATE_REQUEST, "6Gi").await;
    assert!(s.list(CLAIM).await.iter().all(|claim| claim["status"]["capacity"]["storage"] == "6Gi"));
    assert_eq!(s.condition("dc1", "ResizingVolumes").await["status"], "False");
    let sets = s.uids("StatefulSet").await;
    s.converge(&allowed(sized("6144Mi", "standard"))).await;

    s.apply(&allowed(sized("5Gi", "standard"))).await;
    s.until_told("dc1", &["cannot shrink; restore 6Gi"]).await;
    s.apply(&allowed(sized("6Gi", "fixed"))).await;
    s.until_told("dc1", &["cassandraDataVolumeClaimSpec", "only the size"]).await;
    assert_eq!(s.uids("StatefulSet").await, sets);

    s.apply(&annotated(sized("6Gi", "fixed"), "bypass-webhook-validations", "true")).await;
    s.until_field("StatefulSet", RACK, "/spec/volumeClaimTemplates/0/spec/storageClassName", "fixed").await;
    assert_eq!((s.uids("Pod").await, s.uids(CLAIM).await), (pods, claims));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_class_that_cannot_expand_is_refused_and_the_edit_can_be_reverted() {
    let s = Scenario::running(&sized("5Gi", "fixed")).await;
    let sets = s.uids("StatefulSet").await;
    s.apply(&allowed(sized("6Gi", "fixed"))).await;
    s.until_told("dc1", &["requests.storage", "must support resize", "restore the size"]).await;
    assert_eq!(s.condition("dc1", "Valid").await["status"], "False");
    s.converge(&allowed(sized("5Gi", "fixed"))).await;
    assert_eq!(s.uids("StatefulSet").await, sets);
}
