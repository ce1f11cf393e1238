//! A bucket on SeaweedFS, which speaks S3 over TLS at the worker's address.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use lab::Process;
use lab::pki::Authority;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::command::Run;
use super::medusa::apply_secret;
use super::wait;

const HOST: &str = "10.244.0.1";
const S3_PORT: u16 = 8333;
/// Its own API for files, which takes no login.
const FILER_PORT: u16 = 8888;
const NAME: &str = "backups";
/// Each is the name of a Secret, and of the key in it.
pub const WRITER: &str = "bucket-writer";
pub const READER: &str = "bucket-reader";
const AUTHORITY: &str = "bucket-authority";

pub struct Bucket {
    _server: Process,
    folder: TempDir,
}

impl Bucket {
    /// Also applies the Secrets.
    pub async fn create() -> Result<Self> {
        let (folder, authority) = (TempDir::new_in("/var/tmp")?, Authority::new("bucket")?);
        let identity = authority.server(&[HOST])?;
        let keys = [(WRITER, json!(["Admin", "Read", "List", "Write"])), (READER, json!(["Read", "List"]))];
        let logins = keys.map(|(name, actions)| {
            json!({"name": name, "credentials": [{"accessKey": name, "secretKey": name}], "actions": actions})
        });
        let logins = json!({"identities": logins}).to_string();
        let mut command = Command::new("weed");
        command.args(["server", "-dir=.", "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=32"]);
        command.args([format!("-ip={HOST}"), format!("-s3.port={S3_PORT}"), format!("-filer.port={FILER_PORT}")]);
        for (flag, content) in [("cert.file", identity.certificate), ("key.file", identity.key), ("config", logins)] {
            fs::write(folder.path().join(flag), content)?;
            command.arg(format!("-s3.{flag}={}", folder.path().join(flag).display()));
        }
        command.arg("-s3").current_dir(&folder);
        let bucket = Self { _server: Process::spawn(command, folder.path().join("log"))?, folder };
        wait::until("the bucket", wait::STEP, async || curl("/").args(["--request", "POST"]).read()).await?;

        apply_secret(AUTHORITY, json!({"ca.crt": authority.certificate()}))?;
        for name in [WRITER, READER] {
            let file = format!("[default]\naws_access_key_id = {name}\naws_secret_access_key = {name}\n");
            apply_secret(name, json!({"credentials": file}))?;
        }
        Ok(bucket)
    }

    /// For `spec.medusa.storage`.
    pub fn storage(&self) -> Value {
        json!({
            "provider": "s3_rgw", "bucket": NAME, "host": HOST, "port": S3_PORT, "caSecret": AUTHORITY,
            "credentialsSecret": WRITER,
        })
    }

    /// The first object under `folder`, at any depth, whose name ends in `suffix`.
    pub fn find(&self, folder: &str, suffix: &str) -> Result<String> {
        let listing: Value =
            serde_json::from_str(&curl(&format!("{folder}/")).args(["--header", "Accept: application/json"]).read()?)?;
        let paths = listing["Entries"].as_array().into_iter().flatten().filter_map(|entry| entry["FullPath"].as_str());
        let paths: Vec<_> = paths.filter_map(|path| path.strip_prefix(&format!("/buckets/{NAME}"))).collect();
        let found = paths.iter().find(|path| path.ends_with(suffix)).map(|path| path.to_string());
        found.map_or_else(|| self.find(paths.first().with_context(|| format!("{folder} has no {suffix}"))?, suffix), Ok)
    }

    pub fn read(&self, object: &str) -> Result<Vec<u8>> {
        let file = self.folder.path().join("object");
        curl(object).arg("--output").arg(&file).read()?;
        Ok(fs::read(file)?)
    }

    pub fn write(&self, object: &str, content: &[u8]) -> Result<()> {
        let file = self.folder.path().join("object");
        fs::write(&file, content)?;
        curl(object).arg("--upload-file").arg(&file).read().map(drop)
    }

    pub fn delete(&self, object: &str) -> Result<()> {
        curl(object).args(["--request", "DELETE"]).read().map(drop)
    }
}

fn curl(path: &str) -> Command {
    let mut command = Command::new("curl");
    command.args(["--fail", "--silent", "--show-error", "--max-time", "30", "--noproxy", "*"]);
    command.arg(format!("http://{HOST}:{FILER_PORT}/buckets/{NAME}{path}"));
    command
}
