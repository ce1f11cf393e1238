//! The operator as a process: its settings, its endpoints and its end.

mod election;
mod endpoints;
mod logging;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow};
use clap::Args;
use futures::future::select_all;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use tokio::signal::unix::{SignalKind, signal};

use self::election::Election;
use self::endpoints::{BindAddress, Reply};
use crate::controllers::{Controllers, Metrics, Shared};
use crate::model::Settings;

#[derive(Args)]
pub struct Options {
    /// The namespaces to serve; by default, all
    #[arg(long, env = "WATCH_NAMESPACE", value_name = "NAME,...", default_value = "", hide_default_value = true, value_parser = namespaces)]
    watch_namespace: BTreeSet<String>,
    /// Where cass-operator runs, if not in a namespace that is served; nothing is changed while it holds its Lease
    #[arg(long, value_name = "NAME", value_parser = namespace)]
    cass_operator_namespace: Option<String>,
    /// A kubeconfig file; by default $KUBECONFIG, ~/.kube/config, or the pod's ServiceAccount
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Where /healthz and /readyz are served; 0 for nowhere
    #[arg(long, default_value = ":8081", value_name = "[HOST]:PORT")]
    health_probe_bind_address: BindAddress,
    /// Where /metrics is served; 0 for nowhere
    #[arg(long, default_value = "0", value_name = "[HOST]:PORT")]
    metrics_bind_address: BindAddress,
    #[command(flatten)]
    logging: logging::Options,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    election: election::Options,
}

fn namespaces(list: &str) -> Result<BTreeSet<String>, String> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(namespace).collect()
}

fn namespace(name: &str) -> Result<String, String> {
    let is_valid = crate::model::names::is_subdomain(name) && !name.contains('.');
    if is_valid { Ok(name.into()) } else { Err(format!("{name:?} is not a namespace's name")) }
}

/// Runs the controllers until SIGTERM or SIGINT. Stopping anywhere is safe, so nothing is waited for.
pub fn run(options: Options) -> anyhow::Result<()> {
    logging::start(&options.logging);
    // The work is waiting, so more threads would only add memory, and the cost of waking each other.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(options));
    runtime.shutdown_background();
    outcome
}

async fn serve(options: Options) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let client = connect(&options).await.context("cannot find a cluster; set KUBECONFIG or pass --kubeconfig")?;
    let (metrics, ready) = (Arc::new(Metrics::default()), Arc::new(AtomicBool::new(false)));

    let is_ready = ready.clone();
    let health = move |path: &str| match path {
        "/healthz" => Some(Reply::ok()),
        "/readyz" if is_ready.load(Ordering::Relaxed) => Some(Reply::ok()),
        "/readyz" => Some(Reply::unavailable("the watches have not caught up; the log says why")),
        _ => None,
    };
    endpoints::serve(&options.health_probe_bind_address, health).await.context("--health-probe-bind-address")?;
    let scraped = metrics.clone();
    let scrape = move |path: &str| (path == "/metrics").then(|| Reply::metrics(scraped.encode()));
    endpoints::serve(&options.metrics_bind_address, scrape).await.context("--metrics-bind-address")?;

    let mut scopes: Vec<_> = options.watch_namespace.iter().cloned().map(Some).collect();
    if scopes.is_empty() {
        scopes.push(None);
    }
    let mut election = Election::new(&client, &options.election);
    let operate = async {
        let shared =
            Shared::new(client, options.settings.clone(), metrics.clone(), options.cass_operator_namespace.clone());
        let mut controllers: Vec<_> =
            scopes.into_iter().map(|scope| Controllers::watch(shared.clone(), scope)).collect();
        // A namespace that cannot be watched must not keep the others from being served.
        select_all(controllers.iter_mut().map(|controller| Box::pin(controller.catch_up()))).await;
        ready.store(true, Ordering::Relaxed);
        tracing::info!(version = env!("CARGO_PKG_VERSION"), namespaces = ?options.watch_namespace, "watching");
        lead(controllers, election.as_mut(), &metrics).await
    };
    let outcome = tokio::select! {
        failure = operate => Err(failure),
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    if let Some(election) = election.filter(|_| outcome.is_ok()) {
        election.release().await;
    }
    outcome
}

/// Runs the controllers for as long as this process may act, and returns why it no longer may.
async fn lead(controllers: Vec<Controllers>, mut election: Option<&mut Election>, metrics: &Metrics) -> anyhow::Error {
    if let Some(election) = &mut election {
        election.win().await;
    }
    metrics.began_to_lead();
    let term = async {
        match election {
            Some(election) => election.hold().await,
            None => std::future::pending().await,
        }
    };
    // Reconciles are cancelled when this future is dropped.
    tokio::select! {
        biased;
        () = term => anyhow!("the Lease could not be renewed; stopping, so that another replica can lead"),
        _ = select_all(controllers.into_iter().map(|controller| Box::pin(controller.run()))) => {
            anyhow!("a watch ended unexpectedly")
        }
    }
}

async fn connect(options: &Options) -> anyhow::Result<Client> {
    let mut config = match &options.kubeconfig {
        Some(path) => {
            Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &KubeConfigOptions::default()).await?
        }
        None => Config::infer().await?,
    };
    // A retried write would act on an old decision; the controller plans again instead.
    config.default_retry = false;
    Ok(config.try_into()?)
}
