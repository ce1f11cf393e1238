//! `spec.cdc`, declared so that manifests which set it stay valid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Cdc {
    pulsar_service_url: String,
    topic_prefix: Option<String>,
    cdc_working_dir: Option<String>,
    pulsar_auth_plugin_class_name: Option<String>,
    pulsar_auth_params: Option<String>,
    ssl_provider: Option<String>,
    ssl_truststore_path: Option<String>,
    ssl_truststore_password: Option<String>,
    ssl_truststore_type: Option<String>,
    ssl_keystore_path: Option<String>,
    ssl_keystore_password: Option<String>,
    ssl_cipher_suites: Option<String>,
    ssl_enabled_protocols: Option<String>,
    ssl_allow_insecure_connection: Option<String>,
    ssl_hostname_verification_enable: Option<String>,
    cdc_poll_interval_m: Option<i64>,
    cdc_concurrent_processors: Option<i64>,
    pulsar_batch_delay_in_ms: Option<i64>,
    pulsar_max_pending_messages: Option<i64>,
    pulsar_max_pending_messages_across_partitions: Option<i64>,
    error_commit_log_reprocess_enabled: Option<bool>,
    pulsar_key_based_batcher: Option<bool>,
}
