//! What medusa.ini says of the store, and of Medusa's login.

use std::sync::Arc;

use k8s_openapi::ByteString;
use kube::ResourceExt;
use serde_json::{Value, json};

use super::{NOTHING, says, with_medusa};
use crate::api::{MedusaBackupJob, keys};
use crate::simulate::testbed::{Testbed, assert_mentions};

const CONFIG: &str = "demo-dc1-medusa";

fn ini(bed: &Testbed) -> String {
    bed.world().objects.config_maps[CONFIG].data.as_ref().unwrap()["medusa.ini"].clone()
}

fn on_host(mut storage: Value) -> Value {
    let mut all = json!({"provider": "s3_compatible", "bucket": "b", "host": "store"});
    json_patch::merge(&mut all, &storage.take());
    json!({"medusa": {"storage": all}})
}

#[test]
fn every_self_hosted_store_is_called_at_its_host_and_verified() {
    for provider in ["s3_compatible", "s3_rgw", "ibm_storage"] {
        let bed = Testbed::ready(on_host(json!({"provider": provider})));
        assert_mentions(
            &ini(&bed),
            "host = store\nprefix = demo\nssl_verify = True\nstorage_provider = s3_compatible\n",
        );
        assert_eq!(bed.status().warnings, NOTHING);
        let bed = Testbed::ready(on_host(json!({"provider": provider, "host": null})));
        assert_mentions(&bed.status().warnings[0], "spec.medusa.storage.host: is missing");
    }
}

#[test]
fn a_private_authority_reaches_medusa_through_its_environment() {
    let mut bed = Testbed::new(on_host(json!({"caSecret": "ca", "port": 9000})));
    bed.settle();
    assert_mentions(&bed.told(), r#"spec.medusa.storage.caSecret: Secret "ca" does not exist"#);
    let secret = serde_json::from_value(json!({"stringData": {"ca.crt": "pem"}})).unwrap();
    bed.world_mut().secrets.insert("ca".into(), Arc::new(secret));
    let mut bed = bed.started();
    assert_mentions(&ini(&bed), "storage_provider = s3\n");
    let set = json!(bed.world().objects.stateful_sets).to_string();
    ["https://store:9000", "/etc/encryption/store/ca.crt"].iter().for_each(|it| assert_mentions(&set, it));
    assert_eq!(bed.edit(on_host(json!({"port": 443}))).settle(), ["restart default-0"]);
}

#[test]
fn a_datacenter_that_never_verified_its_store_is_warned_and_keeps_its_backups() {
    let mut bed = Testbed::ready(on_host(json!({})));
    let config = Arc::make_mut(bed.world_mut().objects.config_maps.get_mut(CONFIG).unwrap());
    config.annotations_mut().remove(keys::VERIFIES_STORE);
    assert_eq!(bed.lose_status().settle(), NOTHING);
    assert!(!ini(&bed).contains("ssl_verify"));
    assert_mentions(&bed.status().warnings[0], "certificate is not verified");

    assert_eq!(bed.edit(json!({"medusa": {"settings": {"storage": {"ssl_verify": "True"}}}})).settle(), NOTHING);
    bed.edit(json!({"medusa": {"settings": null}})).settle();
    assert_mentions(&ini(&bed), "ssl_verify = True");
    assert_eq!(bed.status().warnings, NOTHING);
}

#[test]
fn a_new_password_restarts_the_sidecars_and_a_backup_waits_for_that() {
    let mut bed = with_medusa();
    let before = ini(&bed);
    Arc::make_mut(bed.world_mut().secrets.get_mut("demo-medusa").unwrap()).metadata.resource_version = Some("2".into());
    bed.settle();
    assert_eq!(ini(&bed), before);

    let secret = Arc::make_mut(bed.world_mut().secrets.get_mut("demo-medusa").unwrap());
    secret.data.get_or_insert_default().insert("password".into(), ByteString("rotated".into()));
    let mut job: MedusaBackupJob = bed.create("next", json!({}));
    bed.drive(&mut job);
    assert_mentions(&says(&job), "the password in Secret demo-medusa has yet to be set");
    assert_eq!(bed.settle(), NOTHING);
    assert!(ini(&bed) != before && !json!(bed.world().objects.config_maps).to_string().contains("rotated"));
    for pod in ["a-0", "a-1"] {
        bed.drive(&mut job);
        assert_mentions(&says(&job), &format!("Medusa in {pod} has yet to restart"));
        bed.pod_mut(pod).medusa_since = Some(bed.world().now);
    }
    assert_eq!(bed.drive(&mut job)[0], "lock");
}
