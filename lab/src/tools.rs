//! The programs that the lab runs: those on `PATH` if they will do, or else pinned conda-forge builds.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rattler_conda_types::{Channel, ChannelConfig, Subdir};
use ring::digest::{SHA256, digest};
use ureq::tls::{RootCerts, TlsConfig};

const OLDEST_KUBERNETES_MINOR: u32 = 33;

const ETCD: Package = Package {
    name: "etcd-3.4.16-ha8f183a_0",
    extension: "tar.bz2",
    sha256: "0ecaf7feef2caa0eb0d9f7fb5054c40a54d269167020ec870f8697617361e8a4",
};
const KUBERNETES_SERVER: Package = Package {
    name: "kubernetes-server-1.34.3-h6950dcc_0",
    extension: "conda",
    sha256: "631a0431adb3dde7c9599b4dc0f8b8b2c53d2c7bb3b1dc558f66adef0024c907",
};
const KUBERNETES_CLIENT: Package = Package {
    name: "kubernetes-client-1.34.3-h6950dcc_0",
    extension: "conda",
    sha256: "1d64241b9bc5bd6513094543b98e19ce80918b9df392cee6e001aebaafadcc8e",
};
const KUBERNETES_NODE: Package = Package {
    name: "kubernetes-node-1.34.3-h6950dcc_0",
    extension: "conda",
    sha256: "d1f62e267993e810823d9feecd9937b0295115d285a703e345630a9df4131c16",
};
const COREDNS: Package = Package {
    name: "coredns-1.8.4-ha8f183a_0",
    extension: "tar.bz2",
    sha256: "c08a38880c25d4e5ac2be81f308530d3be55a25b7ee6cbeea67552a449273c7e",
};
const HELM: Package = Package {
    name: "kubernetes-helm-4.2.0-h519d9b9_0",
    extension: "conda",
    sha256: "3ffe57d53a8e727ac8c896efad0c2cd334bda2aa9d79332a0b63beccbbff693b",
};
const TERRAFORM: Package = Package {
    name: "terraform-1.15.5-h76a2195_0",
    extension: "conda",
    sha256: "d44ba975db5801a2e841c0aebfc1d6743c7010450ab38d196a259102e9cb7c1e",
};
const TERRAFORM_PROVIDER: Package = Package {
    name: "terraform-provider-kubernetes-3.1.0-h520bb56_0",
    extension: "conda",
    sha256: "5e1b98053e45a7c97ac5dbde1236309f6c07d01ecdae23a714491f76f4269b93",
};
const JAVA: Package = Package {
    name: "openjdk-17.0.18-h1602c4f_18",
    extension: "conda",
    sha256: "d9a20918e34a68683f354119d2c7127f6ae51134e8de62f23461b590878bf377",
};
const MAVEN: Package = Package {
    name: "maven-3.9.16-ha770c72_0",
    extension: "conda",
    sha256: "47251ad1bf1dd44ecc72f088ef12423af355eea717f92236708608b5809b3c61",
};
const SEAWEEDFS: Package = Package {
    name: "seaweedfs-4.18-hfc2019e_0",
    extension: "conda",
    sha256: "9267bfd6eaa3b3c0fd8278f28cca98b8f63c8593b1ab02b309aad26043445288",
};
const ACTIONLINT: Package = Package {
    name: "actionlint-1.7.12-h8bc977c_0",
    extension: "conda",
    sha256: "1fff5ee0d83045ef90104ca83f52b4c44feb4ab2036fc7903fe9733f50721209",
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Etcd,
    ApiServer,
    ControllerManager,
    Scheduler,
    Kubelet,
    Proxy,
    CoreDns,
    Kubectl,
    Helm,
    Terraform,
    Java,
    Maven,
    Actionlint,
    SeaweedFs,
}

/// What a program on `PATH` has to be for the lab to use it.
enum Wanted {
    AnyVersion,
    /// Holds the arguments that make it print its version.
    RecentKubernetes(&'static [&'static str]),
    /// The newest that Cassandra 5.0 runs on.
    Java17,
}

impl Tool {
    fn source(self) -> (&'static str, Wanted, Package) {
        use Wanted::*;
        match self {
            Tool::Etcd => ("etcd", AnyVersion, ETCD),
            Tool::ApiServer => ("kube-apiserver", RecentKubernetes(&["--version"]), KUBERNETES_SERVER),
            Tool::ControllerManager => ("kube-controller-manager", RecentKubernetes(&["--version"]), KUBERNETES_SERVER),
            Tool::Scheduler => ("kube-scheduler", RecentKubernetes(&["--version"]), KUBERNETES_SERVER),
            Tool::Kubelet => ("kubelet", RecentKubernetes(&["--version"]), KUBERNETES_NODE),
            Tool::Proxy => ("kube-proxy", RecentKubernetes(&["--version"]), KUBERNETES_NODE),
            Tool::CoreDns => ("coredns", AnyVersion, COREDNS),
            Tool::Kubectl => ("kubectl", RecentKubernetes(&["version", "--client"]), KUBERNETES_CLIENT),
            Tool::Helm => ("helm", AnyVersion, HELM),
            Tool::Terraform => ("terraform", AnyVersion, TERRAFORM),
            Tool::Java => ("java", Java17, JAVA),
            Tool::Maven => ("mvn", AnyVersion, MAVEN),
            Tool::SeaweedFs => ("weed", AnyVersion, SEAWEEDFS),
            Tool::Actionlint => ("actionlint", AnyVersion, ACTIONLINT),
        }
    }

    /// Where the program is. The first call on a machine may download it.
    pub fn path(self) -> Result<PathBuf> {
        let (program, wanted, package) = self.source();
        if let Some(found) = on_path(program, &wanted) {
            return Ok(found);
        }
        let remedy = match wanted {
            Wanted::AnyVersion => format!("put {program} on PATH"),
            Wanted::RecentKubernetes(_) => format!("put {program} 1.{OLDEST_KUBERNETES_MINOR} or newer on PATH"),
            Wanted::Java17 => "put Java 17 on PATH".into(),
        };
        let (os, arch) = (env::consts::OS, env::consts::ARCH);
        ensure!((os, arch) == ("linux", "x86_64"), "the lab has no pinned {program} for {os} on {arch}; {remedy}");
        let root = package.install().with_context(|| format!("cannot fetch {}; retry, or {remedy}", package.name))?;
        Ok(root.join(if self == Tool::Java { "lib/jvm/bin" } else { "bin" }).join(program))
    }
}

fn on_path(program: &str, wanted: &Wanted) -> Option<PathBuf> {
    let search = env::var_os("PATH")?;
    env::split_paths(&search).map(|dir| dir.join(program)).find(|path| path.is_file() && wanted.accepts(path))
}

/// conda-forge has none, so it is unpacked from Debian's package. Installing that would start a Prometheus server.
pub fn promtool() -> Result<PathBuf> {
    if let Some(found) = on_path("promtool", &Wanted::AnyVersion) {
        return Ok(found);
    }
    let root = cached("promtool", |staging, unpacked| {
        // It has had a package of its own since Debian 13.
        let script = r#"(apt-get download promtool || apt-get download prometheus) && dpkg-deb --extract ./*.deb "$0""#;
        let output = Command::new("sh").args(["-c", script]).arg(unpacked).current_dir(staging).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    });
    Ok(root.context("cannot fetch promtool; run `apt-get update`, or put promtool on PATH")?.join("usr/bin/promtool"))
}

/// A directory for `terraform init -plugin-dir` that holds the Kubernetes provider.
pub fn terraform_plugins() -> Result<PathBuf> {
    Ok(TERRAFORM_PROVIDER.install()?.join("plugins"))
}

/// A directory with Cassandra's jars and those it depends on. The first call on a machine downloads them.
pub(crate) fn cassandra_jars() -> Result<PathBuf> {
    const POM: &str = include_str!("../e2e/cassandra/pom.xml");
    let (maven, java) = (Tool::Maven.path()?, Tool::Java.path()?.canonicalize()?);
    cached(&format!("cassandra-{}", &sha256(POM.as_bytes())[..16]), |staging, jars| {
        fs::write(staging.join("pom.xml"), POM)?;
        let mut command = Command::new(maven);
        command.args(["--batch-mode", "--quiet", "dependency:copy-dependencies", "-DincludeScope=runtime"]);
        command.arg(format!("-DoutputDirectory={}", jars.display())).current_dir(staging);
        let output = command.env("JAVA_HOME", java.ancestors().nth(2).context("Java has no home")?).output()?;
        ensure!(output.status.success(), "Maven cannot fetch Cassandra: {}", String::from_utf8_lossy(&output.stdout));
        Ok(())
    })
}

impl Wanted {
    fn accepts(&self, program: &Path) -> bool {
        let printed = |arguments: &[&str]| {
            let output = Command::new(program).args(arguments).output();
            output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
        };
        match self {
            Wanted::AnyVersion => true,
            Wanted::RecentKubernetes(arguments) => {
                kubernetes_minor(&printed(arguments)) >= Some(OLDEST_KUBERNETES_MINOR)
            }
            Wanted::Java17 => printed(&["--version"]).split([' ', '.']).nth(1) == Some("17"),
        }
    }
}

fn kubernetes_minor(version: &str) -> Option<u32> {
    version.split_once("v1.")?.1.split('.').next()?.parse().ok()
}

/// A conda-forge package for linux-64.
struct Package {
    name: &'static str,
    extension: &'static str,
    sha256: &'static str,
}

impl Package {
    fn install(&self) -> Result<PathBuf> {
        cached(self.name, |staging, unpacked| {
            let file_name = format!("{}.{}", self.name, self.extension);
            let channel = Channel::from_name("conda-forge", &ChannelConfig::default_with_root_dir(staging.into()));
            let (archive, progress) = (staging.join(&file_name), ProgressBar::no_length().with_prefix(self.name));
            download(channel.platform_url(Subdir::Linux64).join(&file_name)?.as_str(), &archive, &progress)?;
            self.verify(&fs::read(&archive)?)?;
            progress.set_message("unpacking");
            rattler_package_streaming::fs::extract(&archive, unpacked)?;
            progress.finish_with_message("done");
            Ok(())
        })
    }

    fn verify(&self, archive: &[u8]) -> Result<()> {
        let actual = sha256(archive);
        ensure!(actual == self.sha256, "its SHA-256 is {actual}, not the pinned {}", self.sha256);
        Ok(())
    }
}

fn sha256(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The cache's directory of this name. If there is none, `make` gets a scratch directory and a path in it to fill.
fn cached(name: &str, make: impl FnOnce(&Path, &Path) -> Result<()>) -> Result<PathBuf> {
    let cache = cache_dir()?;
    let root = cache.join(name);
    if root.exists() {
        return Ok(root);
    }
    fs::create_dir_all(&cache)?;
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;
    if root.exists() {
        return Ok(root);
    }

    // It appears whole or not at all. What an interrupted run left is swept up by the next.
    let staging = cache.join("staging");
    if staging.exists() {
        fs::remove_dir_all(&staging)?;
    }
    fs::create_dir(&staging)?;
    make(&staging, &staging.join(name))?;
    fs::rename(staging.join(name), &root)?;
    fs::remove_dir_all(staging)?;
    Ok(root)
}

fn cache_dir() -> Result<PathBuf> {
    let configured = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let base = configured.or_else(|| Some(env::home_dir()?.join(".cache"))).context("set HOME or XDG_CACHE_HOME")?;
    Ok(base.join("cassandra-operator-lab"))
}

fn download(url: &str, destination: &Path, progress: &ProgressBar) -> Result<()> {
    if progress.is_hidden() {
        eprintln!("Fetching {url}");
    }
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(crate::pki::crypto_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(30 * 60)));
    let body = config.build().new_agent().get(url).call()?.into_body();
    progress.set_style(ProgressStyle::with_template("{prefix:36} {bar:24} {bytes}/{total_bytes} {msg}")?);
    progress.set_length(body.content_length().unwrap_or_default());
    io::copy(&mut progress.wrap_read(body.into_reader()), &mut File::create(destination)?)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_kubernetes_versions() {
        assert_eq!(kubernetes_minor("Kubernetes v1.34.3\n"), Some(34));
        assert_eq!(kubernetes_minor("Client Version: v1.32.4-dispatcher\nKustomize Version: v5.5.0"), Some(32));
        assert_eq!(kubernetes_minor("unknown flag"), None);
    }

    #[test]
    fn refuses_an_archive_with_another_checksum() {
        assert!(ETCD.verify(b"something else").is_err());
    }
}
