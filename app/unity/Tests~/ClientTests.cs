using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Warfog.Tests
{
    internal static class ClientTests
    {
        public static void AServerShowsWhatALocalGameShows()
        {
            using (var server = new Server())
            using (var client = server.Join("red"))
            using (var game = Fixture.Start())
            {
                var remote = Fixture.Log(client.Events);
                var local = Fixture.Log(game.IntelligenceOf("red"));
                client.Follow(0);
                var recon = Requests.StartRecon("kiev", "den", 2, Fixture.Troops("spearman", 5));
                Expect.Equal(game.Send("red", recon).March, client.SendAsync(recon).Result.March);
                Expect.Equal(game.Send("blue", Fixture.Raid()).March, server.SendAs("blue", Fixture.Raid()).March);
                game.AdvanceTo(900000);
                server.AdvanceBy(900000);
                var view = client.SendAsync(Requests.GetView()).Result;
                Expect.Equal(game.Send("red", Requests.GetView()).Json.ToString(), view.Json.ToString());
                Expect.Equal((1, 1), (view.Intelligence.Contacts.Count, view.Intelligence.Reports.Count));
                client.PollUntil(() => client.LastSeq == view.LastSeq);
                Expect.Items("recon:den spotted@440 is:blue report:den:2 lost@770", remote);
                Expect.Items(string.Join(" ", local), remote);
                Expect.Refused("forbidden", "", () => client.SendAsync(Requests.Query("game.save")).Wait());
                Expect.Refused("not_found", "tver", () => client.SendAsync(Fixture.Raid()).Wait());
            }
        }

        public static void ACommandWhoseRepliesAreLostIsAppliedOnce()
        {
            using (var server = new Server())
            using (var client = server.Join("red"))
            {
                server.Relay.Substitutes.Enqueue("");
                server.Relay.Substitutes.Enqueue("HTTP/1.1 200 OK\r\nContent-Length: 90\r\n\r\n{\"ok\":");
                server.Relay.Substitutes.Enqueue("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 6\r\nConnection: close\r\n\r\n<html>");
                var plan = client.SendAsync(Fixture.Stroll()).Result;
                Expect.Equal(3, server.Relay.Swallowed.Count(reply => reply.Contains(plan.March)));
                Expect.Equal(plan.March, client.SendAsync(Requests.GetMarches()).Result.Single().March);
                Expect.True(client.SendAsync(Fixture.Stroll()).Result.March != plan.March, "a new call is a new command");
            }
        }

        public static void ACommandThatWasGivenUpCanBeSettledAfterACrash()
        {
            using (var server = new Server())
            {
                WarfogException unsure;
                using (var client = server.Join("red", new ClientOptions { RetryFor = TimeSpan.Zero }))
                {
                    for (var lost = 0; lost < 5; lost++) server.Relay.Substitutes.Enqueue("");
                    unsure = Expect.Refused("unreachable", "gave up", () => client.SendAsync(Fixture.Stroll()).Wait());
                    while (server.Relay.Substitutes.TryDequeue(out _)) { }
                }
                using (var client = server.Join("red"))
                {
                    var applied = client.SendAsync(Requests.GetMarches()).Result.Single().March;
                    server.Kill();
                    var settled = client.SendAsync(Fixture.Stroll(), unsure.RequestId);
                    server.Start();
                    Expect.Equal(applied, settled.Result.March);
                    Expect.Equal(1, client.SendAsync(Requests.GetMarches()).Result.Count);
                    Expect.Refused("request_id_reused", "", () => client.SendAsync(Requests.Recall(applied), unsure.RequestId).Wait());
                }
            }
        }

        public static void EventsResumeAfterACutASilenceACrashAndANewClient()
        {
            using (var server = new Server())
            {
                var seqs = new List<long>();
                var views = 0;
                long? last;
                using (var client = server.Join("red", new ClientOptions { Timeout = TimeSpan.FromSeconds(1) }))
                {
                    client.Events.Received += it => seqs.Add(it.Seq);
                    client.Synced += _ => views++;
                    client.Follow();
                    foreach (var fail in new Action[] { server.Relay.Cut, server.Relay.Silence, () => { server.Kill(); server.Start(); } })
                    {
                        client.PollUntil(() => client.IsConnected);
                        var connections = server.Relay.Connections;
                        fail();
                        client.PollUntil(server.Strolled(client));
                        Expect.True(server.Relay.Connections > connections, "the client has reconnected");
                    }
                    last = client.LastSeq;
                }
                using (var client = server.Join("red"))
                {
                    var caughtUp = server.Strolled(client);
                    client.Events.Received += it => seqs.Add(it.Seq);
                    client.Follow(last);
                    client.PollUntil(caughtUp);
                    Expect.True(last >= 3 && client.LastSeq > last && views == 1, "each stroll made events, and one view was enough");
                    Expect.Items(string.Join(" ", Enumerable.Range(1, (int)client.LastSeq)), seqs);
                }
            }
        }

        public static void LostHistoryBringsAFreshViewAndARevokedTokenAnEnd()
        {
            using (var server = new Server())
            {
                var token = server.IssueToken("red");
                var save = server.SendAs(WarfogGame.Host, Requests.Query("game.save"));
                for (var stroll = 0; stroll < 25; stroll++) server.SendAs("red", Fixture.Stroll());
                using (var client = new WarfogClient(server.Relay.Address, "main", token["token"].AsString()))
                {
                    var told = new List<string>();
                    client.Synced += view => told.Add($"marches:{view.Marches.Count}");
                    client.Stopped += reason => told.Add(reason.Code);
                    client.Follow(1);
                    client.PollUntil(() => told.Count == 1 && client.IsConnected);
                    server.SendAs(WarfogGame.Host, Requests.Command("game.load", Json.Object().With("save", save)));
                    client.PollUntil(() => told.Count == 2);
                    client.PollUntil(server.Strolled(client));
                    server.Revoke(token);
                    client.PollUntil(() => told.Count == 3);
                    Expect.Items("marches:25 marches:0 unauthorized", told);
                    Expect.Refused("unauthorized", "", () => client.SendAsync(Requests.GetClock()).Wait());
                }
            }
        }

        public static void AWatchedViewFollowsTheGameAnotherAreaACutAndALoad()
        {
            using (var server = new Server())
            using (var client = server.Join("red"))
            {
                GameView shown = null;
                client.ViewChanged += view => shown = view;
                Action<Area> catchUp = area =>
                {
                    var expected = server.SendAs("red", Requests.GetView(area)).Json.ToString();
                    client.PollUntil(() => shown?.Json.ToString() == expected);
                };
                var save = server.SendAs(WarfogGame.Host, Requests.Query("game.save"));
                client.Watch();
                client.Follow();
                catchUp(null);
                var before = shown;
                server.SendAs("blue", Fixture.Raid());
                server.Strolled(client);
                server.AdvanceBy(440000);
                catchUp(null);
                Expect.Equal((0, 1), (before.Intelligence.Contacts.Count, shown.Intelligence.Contacts.Count));
                Expect.True(ReferenceEquals(before.Json["world"]["map"], shown.Json["world"]["map"]), "the map came only once");

                var near = new Area(-4, -8, 7, 3);
                client.Watch(near);
                catchUp(near);
                server.Relay.Cut();
                server.Strolled(client);
                catchUp(near);
                server.SendAs(WarfogGame.Host, Requests.Command("game.load", Json.Object().With("save", save)));
                catchUp(near);

                client.StopWatching();
                client.PollUntil(server.Strolled(client));
                client.Watch();
                catchUp(null);
                string stopped = null;
                client.Stopped += reason => stopped = reason.Code;
                client.Watch(new Area(0, 0, 2000, 2000));
                client.PollUntil(() => stopped != null);
                Expect.Equal("too_large", stopped);
            }
        }

        public static void AWatchThatIsOverTheRateLimitIsSentAgain()
        {
            using (var server = new Server("--max-rate 1"))
            using (var client = server.Join("red"))
            {
                var width = 0;
                client.ViewChanged += view => width = view.Intelligence.Fog.Area.Width;
                client.Follow(0);
                for (var east = 0; east < 6; east++)
                {
                    client.Watch(new Area(0, 0, east, 0));
                    client.PollUntil(() => width == east + 1);
                }
                Expect.Equal(1, server.Relay.Connections);
            }
        }

        public static void ARateLimitIsWaitedOut()
        {
            using (var server = new Server("--max-rate 1"))
            using (var hasty = server.Join("red", new ClientOptions { RetryFor = TimeSpan.Zero }))
            using (var patient = server.Join("red"))
            {
                var refusal = Expect.Refused("unreachable", "gave up", () => Task.WaitAll(Burst(hasty, Requests.GetClock(), 30)));
                Expect.Equal("rate_limited", ((WarfogException)refusal.InnerException).Code);
                Task.WaitAll(Burst(patient, Fixture.Stroll(), 5));
                Expect.Equal(5, server.SendAs("red", Requests.GetMarches()).Count);
            }
        }

        public static void AWrongAddressIsNamedAndWaitingCanBeEnded()
        {
            Expect.Throws<ArgumentException>(() => new WarfogClient(new Uri("ftp://127.0.0.1"), "main", "token"));
            using (var server = new Server())
            {
                Expect.Throws<ArgumentException>(() => new WarfogClient(server.Relay.Address, "main", "token\n"));
                using (var astray = new WarfogClient(new Uri(server.Relay.Address, "/elsewhere"), "main", "token"))
                {
                    string code = null;
                    astray.Stopped += reason => code = reason.Code;
                    astray.Follow(0);
                    astray.PollUntil(() => code != null);
                    Expect.Equal("not_found", code);
                }
                var client = server.Join("red");
                server.Relay.Substitutes.Enqueue("HTTP/1.1 302 Found\r\nLocation: /sign-in\r\nContent-Length: 0\r\n\r\n");
                Expect.Refused("bad_reply", "status 302", () => client.SendAsync(Requests.GetClock()).Wait());
                server.Kill();
                Expect.Throws<OperationCanceledException>(() => client.SendAsync(Requests.GetClock(), null, new CancellationTokenSource(200).Token).Wait());
                var waiting = client.SendAsync(Requests.GetClock());
                client.Dispose();
                Expect.Throws<OperationCanceledException>(waiting.Wait);
                Expect.Throws<ObjectDisposedException>(client.Poll);
            }
        }

        private static Task[] Burst<T>(WarfogClient client, Request<T> request, int count) =>
            Enumerable.Range(0, count).Select(_ => (Task)client.SendAsync(request)).ToArray();

        /// <summary>Makes events for red behind the client's back, and gives the test of whether it has had them.</summary>
        private static Func<bool> Strolled(this Server server, WarfogClient client)
        {
            server.SendAs("red", Fixture.Stroll());
            server.AdvanceBy(60000);
            var last = server.SendAs("red", Requests.GetView()).LastSeq;
            return () => client.LastSeq == last;
        }

        private static void PollUntil(this WarfogClient client, Func<bool> done)
        {
            for (var watch = Stopwatch.StartNew(); !done(); client.Poll())
            {
                Expect.True(watch.Elapsed.TotalSeconds < 60, "the client gets there within a minute");
                Thread.Sleep(5);
            }
        }
    }
}
