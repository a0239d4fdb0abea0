//! Accepting connections, and the limits on their number and their patience.

use std::{net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{Router, extract::Request};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutStream;
use warfog_core::Refusal;

use super::{App, body, reply::Reply, routes};
use crate::{metrics::Counted, refusals};

/// Connections past the limit that are being told so. Any more are closed without a word.
const REFUSING: usize = 128;
const REFUSAL_WAIT: Duration = Duration::from_secs(2);
const CLOSING_WAIT: Duration = Duration::from_secs(3);

/// On every request. A WebSocket keeps it, so that it goes on counting as a connection.
#[derive(Clone)]
pub struct Connection {
    pub local: IpAddr,
    _place: Arc<(OwnedSemaphorePermit, Counted)>,
}

/// The connections that are left when no more are accepted.
pub struct Connections {
    room: Arc<Semaphore>,
    limit: u32,
    closing: watch::Sender<()>,
}

impl Connections {
    /// Lets the last replies out.
    pub async fn close(self) {
        drop(self.closing);
        let _ = timeout(CLOSING_WAIT, self.room.acquire_many(self.limit)).await;
    }
}

pub async fn accept(listener: TcpListener, app: Arc<App>, stop: impl Future) -> Connections {
    let (limit, mut stop) = (app.shared.settings.max_connections, pin!(stop));
    let [room, refusing] = [limit as usize, REFUSING].map(|size| Arc::new(Semaphore::new(size)));
    let (router, refuser) = (routes::router(&app), refuser(&app));
    let closing = watch::Sender::new(());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = &mut stop => return Connections { room, limit, closing },
        };
        let stream = match accepted {
            Ok((stream, _)) => stream,
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                // Out of files, it would fail again at once.
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let (app, closing) = (app.clone(), closing.subscribe());
        if let Ok(place) = room.clone().try_acquire_owned() {
            tokio::spawn(serve(app, stream, router.clone(), place, closing));
        } else if let Ok(place) = refusing.clone().try_acquire_owned() {
            tokio::spawn(timeout(
                REFUSAL_WAIT,
                serve(app, stream, refuser.clone(), place, closing),
            ));
        }
    }
}

fn refuser(app: &Arc<App>) -> Router {
    let app = app.clone();
    Router::new().fallback(async move |request: Request| {
        let limit = app.shared.settings.max_connections;
        body::discard(request.into_body()).await;
        app.shared.metrics.count_answer(refusals::TOO_MANY_CONNECTIONS.as_str());
        let message = format!("the server is at its limit of {limit} connections");
        let refusal = Refusal::new(refusals::TOO_MANY_CONNECTIONS, message).with("limit", limit);
        ([("connection", "close")], Reply::from(refusal))
    })
}

async fn serve(
    app: Arc<App>,
    stream: TcpStream,
    router: Router,
    place: OwnedSemaphorePermit,
    mut closing: watch::Receiver<()>,
) {
    let Ok(local) = stream.set_nodelay(true).and_then(|()| stream.local_addr()) else { return };
    let place = Arc::new((place, Counted::new(&app.shared.metrics.connections)));
    let connection = Connection { local: local.ip().to_canonical(), _place: place };
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let (patience, mut stream) = (app.shared.settings.client_timeout(), TimeoutStream::new(stream));
    // Longer than a WebSocket waits, which leaves it time to say why it closes.
    stream.set_write_timeout(Some(patience * 3));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(64 << 10);
    let http = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
    let mut http = pin!(http.with_upgrades());
    tokio::select! {
        _ = &mut http => return,
        _ = closing.changed() => http.as_mut().graceful_shutdown(),
    }
    let _ = http.await;
}
