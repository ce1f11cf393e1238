//! When PVCs grow.

use serde_json::{Value, json};

use crate::api::keys;
use crate::model::ConditionType;
use crate::simulate::testbed::{Testbed, sized};

fn request(claim: &Value) -> &Value {
    &claim["spec"]["resources"]["requests"]["storage"]
}

#[test]
fn claims_grow_while_nodes_are_down_and_after_being_grown_by_hand() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let size = |size: &str| json!({"resources": {"requests": {"storage": size}}});
    ["a-0", "a-1"].iter().for_each(|pod| bed.strand(pod));
    bed.pvc_mut("a-0").spec.as_mut().unwrap().resources =
        serde_json::from_value(size("20Gi")["resources"].take()).unwrap();
    bed.pvc_mut("a-0").status = serde_json::from_value(json!({"capacity": {"storage": "20Gi"}})).unwrap();
    bed.annotate(keys::ALLOW_STORAGE_CHANGES, "true");
    bed.edit(json!({"storageConfig": {"cassandraDataVolumeClaimSpec": size("10Gi")}})).settle();

    let template = json!(bed.world().stateful_set_of("a"))["spec"]["volumeClaimTemplates"][0].take();
    let claims = [template, json!(bed.pvc_mut("a-0")), json!(bed.pvc_mut("a-1"))];
    assert_eq!(claims.each_ref().map(request), ["10Gi", "20Gi", "10Gi"]);
    assert!(!bed.is(ConditionType::Healthy));
    bed.free("a-0").free("a-1").settle();
    bed.assert_whole(2);
}
