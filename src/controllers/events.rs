//! Events. kube's recorder is not used, because it keeps the first text when only the text changes.

use k8s_openapi::api::core::v1::ObjectReference;
use k8s_openapi::api::events::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use k8s_openapi::jiff::Timestamp;
use kube::api::ObjectMeta;

use crate::clients::kubernetes::{FIELD_MANAGER, Namespace};
use crate::plan::output::Notice;

const MAX_NOTE_BYTES: usize = 1024;

/// Logs the notice too. Events are a courtesy: a failure to send one is logged and nothing more.
pub async fn publish(namespace: Namespace<'_>, regarding: ObjectReference, notice: &Notice) {
    if notice.warning {
        tracing::warn!(reason = <&str>::from(notice.reason), "{}", notice.message);
    } else {
        tracing::info!(reason = <&str>::from(notice.reason), "{}", notice.message);
    }
    let event = Event {
        metadata: ObjectMeta {
            generate_name: regarding.name.as_ref().map(|name| format!("{name}-")),
            ..Default::default()
        },
        event_time: Some(MicroTime(Timestamp::now())),
        type_: Some(if notice.warning { "Warning" } else { "Normal" }.into()),
        reason: Some(notice.reason.to_string()),
        action: Some(notice.reason.to_string()),
        note: Some(notice.message[..notice.message.floor_char_boundary(MAX_NOTE_BYTES)].into()),
        regarding: Some(regarding),
        reporting_controller: Some(FIELD_MANAGER.into()),
        reporting_instance: Some(FIELD_MANAGER.into()),
        ..Default::default()
    };
    if let Err(error) = namespace.create(&event, false).await {
        tracing::warn!(%error, "cannot publish an event");
    }
}
