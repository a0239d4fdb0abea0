using System;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Warfog
{
    /// <summary>Requests to one world over HTTP.</summary>
    internal sealed class RequestLine : IDisposable
    {
        private readonly HttpClient http;
        private readonly Uri address;
        private readonly TimeSpan retryFor;

        public RequestLine(Uri address, string token, ClientOptions options)
        {
            this.address = address;
            retryFor = options.RetryFor;
            // A redirect would turn the POST into a GET.
            http = new HttpClient(new HttpClientHandler { AllowAutoRedirect = false }) { Timeout = options.Timeout };
            http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
            http.DefaultRequestHeaders.ExpectContinue = false;
        }

        /// <summary>Sends the same bytes until the server gives a lasting answer, or the time is up.</summary>
        public async Task<Json> SendAsync(Json request, CancellationToken cancellation)
        {
            var watch = Stopwatch.StartNew();
            var backoff = new Backoff();
            while (true)
            {
                try
                {
                    return await SendOnceAsync(request, cancellation).ConfigureAwait(false);
                }
                catch (WarfogException failure)
                {
                    failure.RequestId = request["request_id"].AsString();
                    if (!Backoff.Passes(failure)) throw;
                    var wait = backoff.Next(failure);
                    if (watch.Elapsed + wait > retryFor)
                    {
                        // One code for every case in which a command may or may not have been applied.
                        var message = $"gave up after {watch.ElapsedMilliseconds} ms: {failure.Message}";
                        throw new WarfogException(Backoff.Unreachable, message, failure.Details, failure) { RequestId = failure.RequestId };
                    }
                    await Task.Delay(wait, cancellation).ConfigureAwait(false);
                }
            }
        }

        public async Task<Json> SendOnceAsync(Json request, CancellationToken cancellation)
        {
            cancellation.ThrowIfCancellationRequested();
            using (var body = new ByteArrayContent(Wire.Utf8.GetBytes(request.ToString())))
            {
                body.Headers.ContentType = new MediaTypeHeaderValue("application/json");
                try
                {
                    using (var response = await http.PostAsync(address, body, cancellation).ConfigureAwait(false))
                    {
                        return Read((int)response.StatusCode, await response.Content.ReadAsStringAsync().ConfigureAwait(false));
                    }
                }
                catch (Exception lost) when (
                    lost is HttpRequestException || lost is WebException || lost is IOException || lost is OperationCanceledException || lost is ObjectDisposedException)
                {
                    cancellation.ThrowIfCancellationRequested();
                    var cause = lost is OperationCanceledException ? "no reply came in time" : lost.GetBaseException().Message;
                    throw new WarfogException(Backoff.Unreachable, $"{address}: {cause}", null, lost);
                }
            }
        }

        public void Dispose() => http.Dispose();

        private Json Read(int status, string text)
        {
            try
            {
                var reply = Json.Parse(text);
                if (reply.AsObject().TryGetValue("ok", out var value)) return value;
                if (!reply["error"]["code"].IsNull) throw WarfogException.Read(reply["error"]);
            }
            catch (FormatException)
            {
                // It is a proxy's page, or a reply that was cut short, and the status tells which.
            }
            var lasting = status >= 300 && status < 500 && status != 408 && status != 429;
            throw new WarfogException(lasting ? "bad_reply" : Backoff.Unreachable, $"{address}: status {status}, without a reply of Warfog's");
        }
    }
}
