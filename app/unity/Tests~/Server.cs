using System;
using System.Diagnostics;
using System.IO;
using System.Net.Http;
using System.Net.Http.Headers;

namespace Warfog.Tests
{
    /// <summary>The real program on a database of its own, with a relay between it and the players.</summary>
    internal sealed class Server : IDisposable
    {
        private const string HostToken = "the-host-token-of-the-unity-package-tests";

        private readonly string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), "warfog-" + Guid.NewGuid())).FullName;
        private readonly string flags;
        private Process process;
        private Uri address;

        public Server(string flags = "")
        {
            this.flags = flags;
            Start();
        }

        public Relay Relay { get; } = new Relay();

        public WarfogClient Host { get; private set; }

        public void Start()
        {
            var arguments = $"serve \"{Fixture.ScenarioPath}\" --listen 127.0.0.1:0 --paused --keep-seed --log error {flags}";
            var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("WARFOG_TEST_PROGRAM"), arguments)
            {
                WorkingDirectory = folder,
                UseShellExecute = false,
                RedirectStandardOutput = true,
                Environment = { ["WARFOG_HOST_TOKEN"] = HostToken, ["WARFOG_DATABASE"] = "warfog.db" },
            };
            process = Process.Start(start);
            var greeting = process.StandardOutput.ReadLine() ?? throw new IOException("the server did not start");
            address = new Uri(greeting.Substring(greeting.IndexOf("http", StringComparison.Ordinal)));
            Relay.ServerPort = address.Port;
            Host = new WarfogClient(address, "main", HostToken);
        }

        public void Kill()
        {
            Relay.ServerPort = null;
            Host.Dispose();
            if (!process.HasExited) process.Kill();
            process.WaitForExit();
        }

        public Json IssueToken(string player) => Call(HttpMethod.Post, "tokens", new StringContent(Json.Object().With("player", player).ToString()));

        public void Revoke(Json token) => Call(HttpMethod.Delete, "tokens/" + token["id"].AsString(), null);

        public WarfogClient Join(string player, ClientOptions options = null) =>
            new WarfogClient(Relay.Address, "main", IssueToken(player)["token"].AsString(), options);

        public T SendAs<T>(string sender, Request<T> request) => Host.SendAsync(request.With("as", sender)).Result;

        public void AdvanceBy(long ms) => SendAs(WarfogGame.Host, Requests.Command("game.advance", Json.Object().With("by_ms", ms)));

        public void Dispose()
        {
            Kill();
            Relay.Dispose();
            Directory.Delete(folder, true);
        }

        private Json Call(HttpMethod method, string route, HttpContent body)
        {
            using (var http = new HttpClient())
            {
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", HostToken);
                var response = http.SendAsync(new HttpRequestMessage(method, new Uri(address, "/v1/worlds/main/" + route)) { Content = body }).Result;
                return Json.Parse(response.EnsureSuccessStatusCode().Content.ReadAsStringAsync().Result)["ok"];
            }
        }
    }
}
