//! A new cluster that starts on a backup.

use lab::What;

use crate::support::*;

const SET: &str = "other-copy-default-sts";

#[tokio::test(flavor = "multi_thread")]
async fn a_clone_needs_only_the_bucket_and_comes_up_once_with_its_rows() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    s.delete("MedusaBackup", "first").await;
    let claims = s.uids(CLAIM).await;
    for (edit, said) in [
        (json!({"cloneFrom": {"backup": "typo"}}), "is not in that storage"),
        (json!({"size": 3}), "match its size and racks"),
        (json!({"cloneFrom": {"storage": {"prefix": "wrong"}}}), "is not in that storage"),
    ] {
        s.apply(&merged(clone_of("first"), json!({"spec": edit}))).await;
        s.until_told("copy", &["spec.cloneFrom.backup", said]).await;
    }
    assert_eq!(s.uids(CLAIM).await, claims);

    s.converge(&clone_of("first")).await;
    s.assert_rows(SET, "old");
    s.assert_rows(RACK, "new");
    assert_eq!((s.ring("other").members.len(), s.ring("demo").members.len()), (2, 2));
    for kind in ["StatefulSet", "ConfigMap", "Secret"] {
        assert!(!json!(s.list(kind).await).to_string().contains("clone-source"), "{kind}");
    }
    assert_eq!(s.list("Pod").await.len(), 4);

    let first = format!("{SET}-0");
    s.nodes.write(&s.namespace, &first, "its own");
    s.patch(DATACENTER, "copy/status", json!([{"op": "remove", "path": "/status"}])).await;
    s.delete("Pod", &first).await;
    s.until("its return", async || s.pods_that(What::Up).iter().filter(|pod| **pod == first).count() == 2).await;
    s.until_ready("copy").await;
    assert_eq!(s.nodes.content(&s.namespace, &first).as_deref(), Some("its own"));
    assert_eq!((s.pods_that(What::Restored("first".into())).len(), s.pods_that(What::Drained)), (2, vec![first]));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_during_the_download_is_looked_up_and_begins_again() {
    let (s, pod) = (Scenario::running(&with_medusa("dc1", json!({}))).await, format!("{SET}-0"));
    s.back_up_and_move_on().await;
    s.nodes.stall_restore(&s.namespace, &pod, true);
    s.apply(&clone_of("first")).await;
    s.until_told("copy", &["1 of 2 nodes have it"]).await;
    let downloading = s.uids("Pod").await[&pod].clone();
    s.apply(&merged(clone_of("first"), json!({"spec": {"cloneFrom": {"env": [{"name": "A", "value": "b"}]}}}))).await;
    s.until("another pod", async || s.uids("Pod").await.get(&pod).is_some_and(|uid| *uid != downloading)).await;
    s.nodes.stall_restore(&s.namespace, &pod, false);
    s.until_ready("copy").await;
    s.assert_rows(SET, "old");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_writes_a_clone_of_the_datacenter_as_it_was_at_the_backup() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    s.converge(&with_medusa("dc1", json!({"size": 3}))).await;
    let clone = |line: &str| {
        let mut command = operator();
        command.env("KUBECONFIG", PLANE.kubeconfig()).args(["-n", &s.namespace, "clone", "dc1"]).args(line.split(' '));
        tokio::task::block_in_place(|| run(&mut command, ""))
    };
    assert_mentions(&clone("demo").stderr, &["--cluster-name"]);
    assert_mentions(&clone("copy --backup typo").stderr, &[r#"has no MedusaBackup "typo""#]);
    s.converge(&clone("copy --cluster-name other").objects()[0]).await;
    s.assert_rows(SET, "old");
    assert_eq!(s.ring("other").members.len(), 2);
}
