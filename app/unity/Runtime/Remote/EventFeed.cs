using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Threading;
using System.Threading.Tasks;

namespace Warfog
{
    /// <summary>Follows a player's events and its view in the background, across any number of connections.</summary>
    internal sealed class EventFeed
    {
        // While nobody polls, the rest waits in the inbox on the server.
        private const int MostWaiting = 10000;

        private readonly ConcurrentQueue<object> waiting = new ConcurrentQueue<object>();
        private readonly Backoff backoff = new Backoff();
        private readonly RequestLine line;
        private readonly Uri address;
        private readonly string token;
        private readonly TimeSpan timeout;
        private readonly Request<GameView> getView;
        private PushedView newest;
        private long? after;
        private volatile bool connected;

        public EventFeed(RequestLine line, Uri address, string token, ClientOptions options)
        {
            this.line = line;
            this.address = address;
            this.token = token;
            timeout = options.Timeout;
            getView = Requests.GetView(options.ViewArea);
        }

        public bool IsConnected => connected;

        public ViewWatch Watch { get; } = new ViewWatch();

        public int Count => waiting.Count;

        /// <summary>
        /// Gives a <see cref="GameEvent"/>, a <see cref="GameView"/>, a <see cref="PushedView"/>, or last of all a
        /// <see cref="WarfogException"/>.
        /// </summary>
        public bool TryTake(out object item) => waiting.TryDequeue(out item);

        public async Task RunAsync(long? afterSeq, CancellationToken cancellation)
        {
            after = afterSeq;
            try
            {
                while (true) await Task.Delay(await FollowOnceAsync(cancellation).ConfigureAwait(false), cancellation).ConfigureAwait(false);
            }
            catch (Exception ending)
            {
                // Nobody awaits this task, so whatever ends it must reach the game through the queue.
                waiting.Enqueue(ending as WarfogException ?? new WarfogException("bad_reply", $"{address}: {ending.Message}", null, ending));
            }
        }

        /// <summary>Follows until the connection ends, and says how long to wait before the next.</summary>
        private async Task<TimeSpan> FollowOnceAsync(CancellationToken cancellation)
        {
            try
            {
                if (after == null)
                {
                    var view = getView.Read(await line.SendOnceAsync(getView.Body, cancellation).ConfigureAwait(false));
                    after = view.LastSeq;
                    waiting.Enqueue(view);
                }
                var from = new Uri(address, "?after=" + after.Value.ToString(CultureInfo.InvariantCulture));
                using (var socket = new EventSocket(from, timeout, cancellation))
                {
                    await OpenAsync(socket, cancellation).ConfigureAwait(false);
                    Watch.Reset();
                    while (true)
                    {
                        Handle(await ReceiveAsync(socket).ConfigureAwait(false));
                        while (waiting.Count > MostWaiting) await Task.Delay(100, cancellation).ConfigureAwait(false);
                    }
                }
            }
            catch (WarfogException failure)
            {
                if (failure.Code == "events_gone" || failure.Code == "world_replaced") after = null;
                else if (!Backoff.Passes(failure)) throw;
                return backoff.Next(failure);
            }
            finally
            {
                connected = false;
            }
        }

        private async Task OpenAsync(EventSocket socket, CancellationToken cancellation)
        {
            try
            {
                await socket.OpenAsync(token).ConfigureAwait(false);
            }
            catch (WarfogException)
            {
                // A refused handshake does not say why. A request does, if it is for a lasting reason.
                await line.SendOnceAsync(Requests.GetClock().Body, cancellation).ConfigureAwait(false);
                throw;
            }
        }

        /// <summary>While it waits for a message, it tells the server of each new area.</summary>
        private async Task<Json> ReceiveAsync(EventSocket socket)
        {
            var receiving = socket.ReceiveAsync();
            do
            {
                var changed = Watch.Changed;
                var request = connected ? Watch.NextRequest() : null;
                if (request != null) await socket.SendAsync(request).ConfigureAwait(false);
                await Task.WhenAny(receiving, changed).ConfigureAwait(false);
            }
            while (!receiving.IsCompleted);
            return await receiving.ConfigureAwait(false);
        }

        private void Handle(Json message)
        {
            if (!message["closed"].IsNull) throw WarfogException.Read(message["closed"]);
            if (message["welcome"].IsNull) backoff.Reset();
            else connected = true;
            var view = Watch.Read(message);
            if (view != null)
            {
                newest?.Take();
                waiting.Enqueue(newest = new PushedView(view));
            }
            if (message["events"].IsNull) return;
            foreach (var received in message["events"].Each(item => new GameEvent(item)))
            {
                after = received.Seq;
                waiting.Enqueue(received);
            }
        }
    }
}
