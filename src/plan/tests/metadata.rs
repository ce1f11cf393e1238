//! Labels and annotations change in place.

use serde_json::json;

use super::NOTHING;
use crate::model::{Metadata, Reason};
use crate::simulate::testbed::{Testbed, assert_mentions, sized};

#[test]
fn a_new_claim_loses_the_keys_that_its_template_still_has() {
    let mut bed = Testbed::ready(json!({"additionalLabels": {"old": "1"}}));
    bed.edit(json!({"size": 2, "additionalLabels": null})).settle();
    assert_mentions(&json!(bed.world().stateful_set_of("default"))["spec"].to_string(), r#""old":"1""#);
    assert_eq!(bed.pvc_mut("default-1").metadata.label("old"), None);
}

#[test]
fn a_spec_cannot_mark_volumes_as_left() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let keys = [("leaving", "left"), ("host-id", "forged"), ("start-refused", "forged")];
    let forged: serde_json::Value =
        keys.iter().map(|(key, value)| (format!("cassandra.datastax.com/{key}"), *value)).collect();
    bed.edit(json!({"additionalAnnotations": forged, "podTemplateSpec": {"metadata": {"annotations": forged}}}));
    assert_eq!(bed.settle(), NOTHING);
    bed.assert_warned(Reason::IgnoredField, r#"spec.additionalAnnotations["cassandra.datastax.com/leaving"]"#);
    bed.assert_whole(2);
}

#[test]
fn restart_annotations_restart_when_changed_but_not_when_removed() {
    let annotated = |annotations| json!({"podTemplateSpec": {"metadata": {"annotations": annotations}}});
    let mut bed = Testbed::ready(annotated(json!({"checksum/config": "1", "mine": "1"})));
    assert_eq!(bed.edit(annotated(json!({"checksum/config": "2"}))).settle(), ["restart default-0"]);
    bed.assert_warned(Reason::RestartingOnlyNode, "unavailable");

    assert_eq!(bed.edit(annotated(json!({"checksum/config": null}))).settle(), NOTHING);
    assert_eq!(bed.pod_mut("default-0").metadata.annotation("checksum/config"), None);
    bed.set_flags(&["--restart-annotations=mine"]);
    assert_eq!(bed.edit(annotated(json!({"checksum/config": "3"}))).settle(), NOTHING);
    assert_eq!(bed.edit(annotated(json!({"mine": "2"}))).settle(), ["restart default-0"]);
}
