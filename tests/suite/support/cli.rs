use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn operator() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cassandra-operator"));
    command.env_clear();
    command
}

pub fn documents(yaml: &str) -> Vec<Value> {
    serde_saphyr::from_multiple(yaml).unwrap()
}

pub struct Output {
    pub success: bool,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn objects(&self) -> Vec<Value> {
        assert!(self.success, "{}", self.stderr);
        documents(&self.stdout)
    }

    /// The pod spec of the first StatefulSet.
    #[track_caller]
    pub fn pod(&self) -> Value {
        self.objects()[0]["spec"]["template"]["spec"].clone()
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Output { success: output.status.success(), code: output.status.code(), stdout, stderr }
}

pub fn render_text(input: impl AsRef<[u8]>) -> Output {
    run(operator().args(["render", "-f", "-"]), input)
}

pub fn render(manifest: &Value) -> Output {
    render_text(manifest.to_string())
}
