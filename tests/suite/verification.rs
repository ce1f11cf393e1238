//! Backups that are restored into a scratch datacenter, and read.

use std::collections::BTreeMap;

use lab::{Allowance, Settings};

use crate::support::*;

const KINDS: [&str; 8] =
    [DATACENTER, "Pod", CLAIM, "StatefulSet", "Service", "PodDisruptionBudget", "Secret", "ConfigMap"];

async fn backed_up() -> Scenario {
    let mut s = Scenario::without_operator(Settings { cql: true, ..Default::default() }).await;
    s.start_operator(&[]);
    s.converge(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    // For the scratch datacenter. Each test sees to it that the source keeps its volumes.
    s.nodes.allow(Allowance::DataLoss);
    s
}

impl Scenario {
    async fn inventory(&self) -> Vec<BTreeMap<String, String>> {
        futures::future::join_all(KINDS.map(|kind| self.uids(kind))).await
    }

    async fn until_only(&self, before: &[BTreeMap<String, String>]) {
        self.until_ok(async || {
            Some(self.inventory().await).filter(|now| now != before).map_or(Ok(()), |now| Err(json!(now).to_string()))
        })
        .await
    }

    fn says(&self, line: &str) -> String {
        let mut command = operator();
        command.env("KUBECONFIG", PLANE.kubeconfig()).args(["-n", &self.namespace]).args(line.split(' '));
        let output = tokio::task::block_in_place(|| run(&mut command, ""));
        assert!(output.success, "{}{}", output.stdout, output.stderr);
        output.stdout
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_outcome_is_on_the_backup_in_status_and_in_a_metric_and_nothing_is_left() {
    let s = backed_up().await;
    let before = s.inventory().await;
    assert_mentions(&s.says("verify dc1"), &["Complete: Nodes restored: 2; tables read: 1, of which empty: 0"]);
    s.until_only(&before).await;
    let backup = s.get("MedusaBackup", "first").await["status"].take();
    assert!(backup["verification"]["result"] == "Passed" && backup["verification"]["restoreSeconds"].is_u64());
    assert_mentions(&s.says("status dc1"), &["Verification: Passed for first at", "restored in"]);
    s.until_field(DATACENTER, "dc1", "/status/lastVerifiedBackupTime", backup["startTime"].clone()).await;
    assert_mentions(&s.metrics().await, &["cass_operator_datacenter_last_verified_backup_timestamp_seconds{"]);

    let checks = json!({"checks": [{"cql": "SELECT * FROM shop.orders"}, {"cql": "SELECT * FROM shop.typo"}]});
    s.fail(&medusa(VERIFICATION, "checked", checks), &["spec.checks[1] cannot be read: table does not exist"]).await;
    assert_eq!(s.get("MedusaBackup", "first").await["status"]["verification"]["result"], "Failed");
    s.until_only(&before).await;
    s.assert_rows(RACK, "new");
}

#[tokio::test(flavor = "multi_thread")]
async fn deleting_a_verification_halfway_removes_what_it_made() {
    let s = backed_up().await;
    let before = s.inventory().await;
    // Its pods fit on no worker.
    let overrides = json!({"resources": {"requests": {"cpu": "2000"}}});
    for propagation in ["Background", "Foreground"] {
        s.apply(&medusa(VERIFICATION, "stuck", json!({"overrides": overrides}))).await;
        s.until("its volumes", async || s.list(CLAIM).await.len() == 4).await;
        s.until("its wait", async || s.get(VERIFICATION, "stuck").await.to_string().contains("Insufficient cpu")).await;
        assert!(!s.metrics().await.contains("verify-"));
        s.delete_with(VERIFICATION, "stuck", propagation).await;
        s.until_only(&before).await;
        s.until_gone(VERIFICATION, "stuck").await;
    }
}
