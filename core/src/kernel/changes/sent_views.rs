//! The views that one caller's cursors stand for.
//!
//! What is kept depends only on that caller's own requests and on the views themselves.

use std::sync::Arc;

use super::part::Part;

/// Views that some client has not moved on from.
const MAX_CURRENT: usize = 8;
/// Views that every client has moved on from, for one that did not get its reply.
const MAX_REPLACED: usize = 2;
/// The newest view is kept whatever its size.
const MAX_BYTES: usize = 4 << 20;
/// A view is dropped after this many requests of the caller's other clients: its own has gone.
const MAX_AGE: u64 = 256;

#[derive(Default)]
pub(crate) struct SentViews {
    /// Newest first.
    views: Vec<SentView>,
    requests: u64,
}

struct SentView {
    view: Arc<Part>,
    /// How often it was sent, less how often a client has moved on from it.
    clients: u32,
    /// The number of the request that it last answered.
    request: u64,
}

impl SentViews {
    /// It is the view's digest, so it cannot stand for another view in any game or process.
    pub(crate) fn cursor(view: &Part) -> String {
        format!("{:032x}", view.digest)
    }

    pub(crate) fn find(&self, cursor: &str) -> Option<Arc<Part>> {
        let is_cursor = cursor.len() == 32 && cursor.bytes().all(|it| it.is_ascii_hexdigit());
        let digest = u128::from_str_radix(cursor, 16).ok().filter(|_| is_cursor)?;
        self.views.iter().find(|sent| sent.view.digest == digest).map(|sent| sent.view.clone())
    }

    /// A client that had `old` has been sent `view`.
    pub(crate) fn record(&mut self, old: Option<&Part>, mut view: Arc<Part>) {
        Part::drop_rows(&mut view);
        self.requests += 1;
        let position =
            |views: &[SentView], digest| views.iter().position(|it| it.view.digest == digest);
        if let Some(index) = old.and_then(|old| position(&self.views, old.digest)) {
            self.views[index].clients = self.views[index].clients.saturating_sub(1);
        }
        let same = position(&self.views, view.digest).map(|index| self.views.remove(index));
        let clients = same.map_or(0, |same| same.clients).saturating_add(1);
        self.views.insert(0, SentView { view, clients, request: self.requests });
        self.evict();
    }

    fn evict(&mut self) {
        let (newest, mut bytes) = (self.requests, 0);
        for (is_current, mut room) in [(true, MAX_CURRENT), (false, MAX_REPLACED)] {
            self.views.retain(|sent| {
                if (sent.clients > 0) != is_current {
                    return true;
                }
                let fits = room > 0 && bytes + sent.view.bytes <= MAX_BYTES;
                let stays = sent.request == newest || fits && newest - sent.request < MAX_AGE;
                if stays {
                    (room, bytes) = (room - 1, bytes + sent.view.bytes);
                }
                stays
            });
        }
    }
}
