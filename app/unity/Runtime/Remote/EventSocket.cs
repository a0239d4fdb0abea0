using System;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Warfog
{
    /// <summary>One WebSocket to a world. However it is lost, that is a <see cref="WarfogException"/>.</summary>
    internal sealed class EventSocket : IDisposable
    {
        private readonly ClientWebSocket socket = new ClientWebSocket();
        private readonly byte[] chunk = new byte[16384];
        private readonly object sendLock = new object();
        private readonly Uri address;
        private readonly TimeSpan timeout;
        private readonly CancellationToken cancellation;
        private Task sending = Task.CompletedTask;

        public EventSocket(Uri address, TimeSpan timeout, CancellationToken cancellation)
        {
            this.address = address;
            this.timeout = timeout;
            this.cancellation = cancellation;
        }

        // With the token in a message and not in a header, a refusal of it comes with its code.
        public async Task OpenAsync(string token)
        {
            await Await(socket.ConnectAsync(address, cancellation)).ConfigureAwait(false);
            await SendAsync(Json.Object().With("token", token).ToString()).ConfigureAwait(false);
        }

        // A WebSocket takes one message at a time.
        public Task SendAsync(string text)
        {
            Task sent;
            lock (sendLock) sent = sending = Send(text, sending);
            return Await(sent);
        }

        public async Task<Json> ReceiveAsync()
        {
            using (var message = new MemoryStream())
            {
                while (true)
                {
                    var receiving = Receive();
                    // A phone that changes network leaves a connection that is silent and never closed.
                    if (!await EndsInTime(receiving).ConfigureAwait(false)) await SendAsync(Requests.GetClock().Body.ToString()).ConfigureAwait(false);
                    await Await(receiving).ConfigureAwait(false);
                    var part = receiving.Result;
                    if (part.MessageType == WebSocketMessageType.Close) throw Lost("it was closed", null);
                    message.Write(chunk, 0, part.Count);
                    if (part.EndOfMessage) return Json.Parse(Wire.Utf8.GetString(message.GetBuffer(), 0, (int)message.Length));
                }
            }
        }

        public void Dispose()
        {
            socket.Abort();
            socket.Dispose();
        }

        // These two are async so that a socket that is already broken fails in the task, like any other.
        private async Task<WebSocketReceiveResult> Receive() =>
            await socket.ReceiveAsync(new ArraySegment<byte>(chunk), cancellation).ConfigureAwait(false);

        private async Task Send(string text, Task previous)
        {
            await previous.ConfigureAwait(false);
            await socket.SendAsync(new ArraySegment<byte>(Wire.Utf8.GetBytes(text)), WebSocketMessageType.Text, true, cancellation)
                .ConfigureAwait(false);
        }

        private async Task<bool> EndsInTime(Task work)
        {
            using (var timer = CancellationTokenSource.CreateLinkedTokenSource(cancellation))
            {
                var first = await Task.WhenAny(work, Task.Delay(timeout, timer.Token)).ConfigureAwait(false);
                timer.Cancel();
                cancellation.ThrowIfCancellationRequested();
                return first == work;
            }
        }

        private async Task Await(Task work)
        {
            if (!await EndsInTime(work).ConfigureAwait(false)) throw Lost("it has gone silent", null);
            if (work.IsFaulted || work.IsCanceled) throw Lost(work.Exception?.GetBaseException().Message ?? "it was aborted", work.Exception);
        }

        private WarfogException Lost(string cause, Exception inner) => new WarfogException(Backoff.Unreachable, $"{address}: {cause}", null, inner);
    }
}
