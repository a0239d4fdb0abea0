using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Warfog
{
    /// <summary>
    /// One player's connection to a world on a server, which keeps the secrets. It needs no native library. Requests may
    /// be sent from any thread; events are raised only by <see cref="Poll"/>.
    /// </summary>
    public sealed class WarfogClient : IDisposable
    {
        private readonly CancellationTokenSource lifetime = new CancellationTokenSource();
        private readonly PlayerEvents events = new PlayerEvents();
        private readonly RequestLine line;
        private readonly EventFeed feed;
        private bool following, polling;

        /// <summary>A client for a server such as https://game.example.com. It connects when it is first used.</summary>
        public WarfogClient(Uri server, string world, string token, ClientOptions options = null)
        {
            if (server == null) throw new ArgumentNullException(nameof(server));
            if (!server.IsAbsoluteUri || (server.Scheme != "http" && server.Scheme != "https"))
            {
                throw new ArgumentException("expected an address that begins with http:// or https://", nameof(server));
            }
            if (string.IsNullOrEmpty(world)) throw new ArgumentException("expected a world's name", nameof(world));
            if (string.IsNullOrEmpty(token) || token.Any(unit => unit <= ' ' || unit > '~'))
            {
                throw new ArgumentException("expected a token, without spaces or line breaks", nameof(token));
            }
            options = options ?? new ClientOptions();
            if (options.Timeout <= TimeSpan.Zero) throw new ArgumentException("the timeout must be above zero", nameof(options));
            var root = $"{server.GetLeftPart(UriPartial.Path).TrimEnd('/')}/v1/worlds/{Uri.EscapeDataString(world)}";
            line = new RequestLine(new Uri(root + "/requests"), token, options);
            feed = new EventFeed(line, new Uri($"ws{root.Substring("http".Length)}/events"), token, options);
        }

        /// <summary>
        /// Replace all that you show with this view; events go on from it. It comes first when following without a number,
        /// and again whenever events were missed for good or the host has loaded a save.
        /// </summary>
        public event Action<GameView> Synced;

        /// <summary>The view has changed since <see cref="Watch"/>. Of several that came between two polls, only the newest is raised.</summary>
        public event Action<GameView> ViewChanged;

        /// <summary>Following has ended for a reason that will not pass, such as a revoked token.</summary>
        public event Action<WarfogException> Stopped;

        /// <summary>The player's events, in order and each once.</summary>
        public IPlayerEvents Events => events;

        /// <summary>The number of the last event raised, to pass to <see cref="Follow"/> in a later run; null before any.</summary>
        public long? LastSeq { get; private set; }

        /// <summary>Whether events are coming in just now.</summary>
        public bool IsConnected => feed.IsConnected;

        /// <summary>
        /// Sends a request, and again while the server is unreachable or busy. A command is applied at most once. After the
        /// code "unreachable" or a cancellation it may or may not have been: send it again with the same id to find out.
        /// </summary>
        /// <param name="request">The command or the query.</param>
        /// <param name="requestId">A command's id, which no other command of this player has; a random one by default.</param>
        /// <param name="cancellation">Ends the waiting.</param>
        public async Task<T> SendAsync<T>(Request<T> request, string requestId = null, CancellationToken cancellation = default(CancellationToken))
        {
            if (request == null) throw new ArgumentNullException(nameof(request));
            CheckAlive();
            var body = request.IsCommand ? request.Body.With("request_id", requestId ?? Guid.NewGuid().ToString("N")) : request.Body;
            using (var either = CancellationTokenSource.CreateLinkedTokenSource(lifetime.Token, cancellation))
            {
                return request.Read(await line.SendAsync(body, either.Token).ConfigureAwait(false));
            }
        }

        /// <summary>Sends a generated request, in the same way as any other.</summary>
        public Task<T> SendAsync<T>(IRequest<T> request, string requestId = null, CancellationToken cancellation = default(CancellationToken)) =>
            SendAsync(request?.ToRequest(), requestId, cancellation);

        /// <summary>Starts following events after a number, or without one from a fresh view. It reconnects by itself.</summary>
        public void Follow(long? afterSeq = null)
        {
            CheckAlive();
            if (afterSeq < 0) throw new ArgumentOutOfRangeException(nameof(afterSeq), afterSeq, "events are numbered from 1");
            if (following) throw new InvalidOperationException("this client is already following");
            following = true;
            LastSeq = afterSeq;
            var ending = lifetime.Token;
            Task.Run(() => feed.RunAsync(afterSeq, ending));
        }

        /// <summary>
        /// Has the server push the changes to the view while the client follows, for <see cref="ViewChanged"/>. Call it again
        /// when the camera moves. An area that the server refuses ends the following, with <see cref="Stopped"/>.
        /// </summary>
        /// <param name="area">The cells to cover; the whole map by default.</param>
        public void Watch(Area area = null)
        {
            CheckAlive();
            feed.Watch.Set(Json.Object().With("area", area?.ToJson()));
        }

        /// <summary>Ends the pushes of <see cref="Watch"/>. One that is on its way may still be raised.</summary>
        public void StopWatching()
        {
            CheckAlive();
            feed.Watch.Set(Json.Null);
        }

        /// <summary>Raises what has come in, on the calling thread and without waiting. Call it once a frame.</summary>
        public void Poll()
        {
            CheckAlive();
            if (polling) return;
            polling = true;
            try
            {
                for (var left = feed.Count; left > 0 && !lifetime.IsCancellationRequested && feed.TryTake(out var item); left--) Raise(item);
            }
            finally
            {
                polling = false;
            }
        }

        /// <summary>
        /// Closes the connections, and cancels the requests that are under way. In Unity call it in OnDestroy: the end of Play
        /// mode stops no background task, so the client would stay connected.
        /// </summary>
        public void Dispose()
        {
            if (lifetime.IsCancellationRequested) return;
            // The source is left undisposed: it has no timer, and tasks that are ending still read its token.
            lifetime.Cancel();
            line.Dispose();
        }

        private void Raise(object item)
        {
            if (item is GameEvent received)
            {
                LastSeq = received.Seq;
                events.Raise(received);
            }
            else if (item is GameView view)
            {
                LastSeq = view.LastSeq;
                Synced?.Invoke(view);
            }
            else if (item is PushedView pushed)
            {
                if (pushed.Take() is GameView changed) ViewChanged?.Invoke(changed);
            }
            else
            {
                following = false;
                Stopped?.Invoke((WarfogException)item);
            }
        }

        private void CheckAlive()
        {
            if (lifetime.IsCancellationRequested) throw new ObjectDisposedException(nameof(WarfogClient));
        }
    }
}
