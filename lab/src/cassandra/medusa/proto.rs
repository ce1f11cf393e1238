//! The messages of Medusa's gRPC service.

use prost::{Enumeration, Message};

/// A gRPC status other than OK.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    NotFound = 5,
    Unimplemented = 12,
    Internal = 13,
    Unavailable = 14,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum StatusType {
    InProgress = 0,
    Success = 1,
    Failed = 2,
    Unknown = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum Mode {
    Differential = 0,
    Full = 1,
}

/// Every other request is a part of `BackupRequest`: its first field, or nothing.
#[derive(Message)]
pub struct Request {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(enumeration = "Mode", tag = "2")]
    pub mode: i32,
}

#[derive(Message)]
pub struct BackupResponse {
    #[prost(string, tag = "1")]
    pub backup_name: String,
    #[prost(enumeration = "StatusType", tag = "2")]
    pub status: i32,
}

#[derive(Message)]
pub struct BackupStatusResponse {
    #[prost(string, tag = "1")]
    pub start_time: String,
    #[prost(string, tag = "2")]
    pub finish_time: String,
    #[prost(enumeration = "StatusType", tag = "3")]
    pub status: i32,
}

#[derive(Message)]
pub struct GetBackupResponse {
    #[prost(message, optional, tag = "1")]
    pub backup: Option<BackupSummary>,
    #[prost(enumeration = "StatusType", tag = "2")]
    pub status: i32,
}

#[derive(Message)]
pub struct GetBackupsResponse {
    #[prost(message, repeated, tag = "1")]
    pub backups: Vec<BackupSummary>,
    #[prost(enumeration = "StatusType", tag = "2")]
    pub overall_status: i32,
}

#[derive(Message)]
pub struct PurgeBackupsResponse {
    #[prost(int32, tag = "1")]
    pub nb_backups_purged: i32,
    #[prost(int32, tag = "2")]
    pub nb_objects_purged: i32,
    #[prost(int64, tag = "3")]
    pub total_purged_size: i64,
}

#[derive(Message)]
pub struct BackupSummary {
    #[prost(string, tag = "1")]
    pub backup_name: String,
    #[prost(int64, tag = "2")]
    pub start_time: i64,
    #[prost(int64, tag = "3")]
    pub finish_time: i64,
    #[prost(int32, tag = "4")]
    pub total_nodes: i32,
    #[prost(int32, tag = "5")]
    pub finished_nodes: i32,
    #[prost(message, repeated, tag = "6")]
    pub nodes: Vec<BackupNode>,
    #[prost(enumeration = "StatusType", tag = "7")]
    pub status: i32,
    #[prost(string, tag = "8")]
    pub backup_type: String,
    #[prost(int64, tag = "9")]
    pub total_size: i64,
    #[prost(int64, tag = "10")]
    pub total_objects: i64,
}

#[derive(Clone, Message)]
pub struct BackupNode {
    #[prost(string, tag = "1")]
    pub host: String,
    #[prost(int64, repeated, tag = "2")]
    pub tokens: Vec<i64>,
    #[prost(string, tag = "3")]
    pub datacenter: String,
    #[prost(string, tag = "4")]
    pub rack: String,
}
