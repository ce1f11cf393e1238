//! The gRPC server of the `medusa` container.

use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use h2::RecvStream;
use h2::server::SendResponse;
use hyper::body::Bytes;
use hyper::header::CONTENT_TYPE;
use hyper::{HeaderMap, Request, Response};
use k8s_openapi::api::core::v1::Container;
use kube::ResourceExt;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::inputs::Inputs;
use super::name_of;
use crate::cassandra::SharedWorld;
use crate::cassandra::medusa::proto::Code;
use crate::listener::{Stream, listen, tls};

const DEFAULT_PORT: i32 = 50051;

/// Listens until the result is dropped.
pub async fn start(inputs: &Inputs<'_>, container: &Container, address: IpAddr) -> Result<JoinSet<()>> {
    let environment = inputs.environment(container).await?;
    ensure!(environment.get("MEDUSA_MODE").is_some_and(|mode| mode == "GRPC"), "MEDUSA_MODE is not GRPC");
    let ini = inputs.medusa_ini(container).await?;
    let mut security = None;
    if let Some([authority, certificate, key]) = &ini.tls_files {
        let read = |path| inputs.file(container, path);
        let config = tls(Some(&read(authority).await?), &read(certificate).await?, &read(key).await?)?;
        security.insert(config).alpn_protocols = vec![b"h2".into()];
    }
    let port = container.ports.iter().flatten().find(|port| port.name.as_deref() == Some("grpc"));
    let port = u16::try_from(port.map_or(DEFAULT_PORT, |port| port.container_port))?;
    let listener = TcpListener::bind((address, port)).await;
    let listener = listener.with_context(|| format!("cannot listen on port {port} of {address}"))?;

    let (world, uid, pod) = (inputs.kubelet.world.clone(), inputs.pod.uid().unwrap_or_default(), name_of(inputs.pod));
    world.lock().start_sidecar(&uid, &pod, environment.get("POD_IP").unwrap_or(&pod.name), ini);
    Ok(listen(listener, security, move |stream| serve(stream, world, uid)))
}

async fn serve(stream: Box<dyn Stream>, world: SharedWorld, uid: String) -> Result<()> {
    let mut connection = h2::server::handshake(stream).await?;
    let mut calls = JoinSet::new();
    while let Some((request, reply)) = connection.accept().await.transpose()? {
        while calls.try_join_next().is_some() {}
        calls.spawn(respond(request, reply, world.clone(), uid.clone()));
    }
    Ok(())
}

async fn respond(
    mut request: Request<RecvStream>,
    mut reply: SendResponse<Bytes>,
    world: SharedWorld,
    uid: String,
) -> Result<()> {
    let mut body = Vec::new();
    while let Some(chunk) = request.body_mut().data().await.transpose()? {
        request.body_mut().flow_control().release_capacity(chunk.len())?;
        body.extend(chunk);
    }
    let answer = match body.get(5..).filter(|message| frame(message) == body) {
        Some(message) => world.lock().call_sidecar(&uid, request.uri().path(), message),
        None => Err(Code::Internal.because("Exception deserializing request!")),
    };
    let head = Response::builder().header(CONTENT_TYPE, "application/grpc");
    match answer {
        Ok(message) => {
            let mut stream = reply.send_response(head.body(())?, false)?;
            stream.send_data(frame(&message).into(), false)?;
            let mut trailers = HeaderMap::new();
            trailers.insert("grpc-status", 0.into());
            stream.send_trailers(trailers)?;
        }
        // gRPC sends a refusal as headers alone, with no trailers.
        Err(refusal) => {
            let head = head.header("grpc-status", refusal.code as u16).header("grpc-message", refusal.message);
            reply.send_response(head.body(())?, true)?;
        }
    }
    Ok(())
}

/// Prefixes a message with "not compressed" and its length.
fn frame(message: &[u8]) -> Vec<u8> {
    [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat()
}
