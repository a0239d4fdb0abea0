using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Warfog.Tests
{
    internal static class Fixture
    {
        public static readonly string ScenarioPath = Environment.GetEnvironmentVariable("WARFOG_TEST_SCENARIO");

        public static WarfogGame Start() => WarfogGame.Start(File.ReadAllText(ScenarioPath));

        public static Dictionary<string, long> Troops(string type, long count) => new Dictionary<string, long> { [type] = count };

        /// <summary>Blue's archers, who come into red's sight at 440 s and leave it at 770 s.</summary>
        public static Request<MarchPlan> Raid() => Requests.StartMarch(Purpose.Scout, "tver", "kiev", Troops("archer", 50));

        /// <summary>A march of red's that is home again after a minute.</summary>
        public static Request<MarchPlan> Stroll() => Requests.StartMarch(Purpose.Scout, "kiev", new MapPoint(1500, -3500), Troops("spearman", 1));

        public static string Hash(this WarfogGame game) => game.Send(WarfogGame.Host, Requests.Query("game.hash"))["hash"].AsString();

        public static List<string> Log(IPlayerEvents events)
        {
            var log = new List<string>();
            events.ArmySpotted += it => log.Add($"spotted@{it.TimeMs / 1000}");
            events.ArmyIdentified += it => log.Add($"is:{it.Owner}");
            events.ArmyLostContact += it => log.Add($"lost@{it.TimeMs / 1000}");
            events.ObservationSkipped += it => log.Add($"blind:{it.ResumesMs / 1000}");
            events.ReconStarted += it => log.Add($"recon:{it.Target}");
            events.ReconCompleted += it => log.Add($"report:{it.Target}:{it.Level}");
            events.ReconFailed += it => log.Add($"failed:{it.Target}");
            return log;
        }
    }

    internal static class GameTests
    {
        public static void AnArmyIsSpottedIdentifiedAndLost()
        {
            using (var game = Fixture.Start())
            {
                var red = game.IntelligenceOf("red");
                var log = Fixture.Log(red);
                var plan = game.Send("blue", Fixture.Raid());
                red.ObserveUntil(430000);
                Expect.Equal(0, red.Contacts.Count);
                red.ObserveUntil(440000);
                var contact = red.Contacts.Single();
                Expect.Equal((plan.March, plan.March + "#1", "blue", true), (contact.Army, contact.EventId, contact.Owner, contact.Visible));
                Expect.Equal((new MapPoint(5834, -3500), new MapPoint(500, -3500)), (contact.At, contact.To));
                Expect.True(contact.Size.Contains(50) && contact.Size.Min < contact.Size.Max, "the estimate is a window around 50");
                var march = game.Send("blue", Requests.GetMarches()).Single();
                Expect.Equal((Purpose.Scout, MarchState.Outbound, contact.At), (march.Purpose, march.State, march.At));
                Expect.Equal((50L, plan.ArrivesMs), (march.Troops["archer"], march.Way.Last().TimeMs));
                red.ObserveUntil(900000);
                Expect.Items("spotted@440 is:blue lost@770", log);
            }
        }

        public static void ReconGivesAReportAndSitesShowWhatIsKnown()
        {
            using (var game = Fixture.Start())
            {
                var red = game.IntelligenceOf("red");
                var log = Fixture.Log(red);
                var recalled = game.Send("red", Requests.StartRecon("kiev", "den", 2, Fixture.Troops("spearman", 5)));
                game.Send("red", Requests.Recall(recalled.March));
                var plan = game.Send("red", Requests.StartRecon("kiev", "tver", 3, Fixture.Troops("spearman", 5)));
                var ends = plan.ArrivesMs + red.ReconDurationMs(SiteKind.Castle, 3);
                red.ObserveUntil(ends - 1);
                Expect.True(!red.TryGetLatestReport("tver", out _), "there is no report yet");
                red.ObserveUntil(ends + 200000);
                Expect.True(red.TryGetLatestReport("tver", out var report), "there is a report");
                Expect.Equal((ends, 80L, 2), (report.TimeMs, report.Garrison.Troops["archer"], report.Garrison.Walls));
                Expect.True(report.Resources["gold"].Contains(300) && report.DefencePercent > 0, "level 3 shows gold and defence");
                Expect.Items("recon:den failed:den recon:tver report:tver:3", log);

                var sites = game.Send("red", Requests.GetView()).Intelligence.Sites;
                Expect.Items("Own Report Sight", sites.Select(site => site.Source));
                Expect.Items("Settlement Castle Camp", sites.Select(site => site.Kind));
                Expect.Equal(("Київ \"🏰\"", (long?)200000), (sites[0].Name, sites[1].AgeMs));
                Expect.True(sites[2].Garrison == null && sites[2].GarrisonSize.Contains(15), "sight gives only an estimate");
                var forecast = game.Send("red", Requests.GetForecast("den", Fixture.Troops("spearman", 500)));
                Expect.True(forecast.Source == Knowledge.Sight && forecast.WinPercent > 90, "500 beat 15");
            }
        }

        public static void ALoadedGameGoesOnAsTheFirst()
        {
            using (var game = Fixture.Start())
            {
                game.Send("blue", Fixture.Raid());
                game.AdvanceTo(445000);
                using (var loaded = WarfogGame.Load(game.Save()))
                {
                    var log = Fixture.Log(loaded.IntelligenceOf("red"));
                    game.AdvanceTo(900000);
                    loaded.AdvanceTo(900000);
                    Expect.Equal(game.Hash(), loaded.Hash());
                    Expect.Items("lost@770", log);
                }
            }
        }

        public static void TheTextureAgreesWithTheFogCellByCell()
        {
            using (var game = Fixture.Start())
            {
                game.Send("blue", Fixture.Raid());
                game.AdvanceTo(400000);
                var (area, fog) = (game.MapArea, game.Send("blue", Requests.GetFog()));
                Expect.Equal((48, 24), (area.Width, area.Height));
                byte[] native = new byte[48 * 24], managed = new byte[48 * 24];
                foreach (var order in new[] { RowOrder.NorthFirst, RowOrder.SouthFirst })
                {
                    game.CopyFog("blue", area, native, order);
                    fog.CopyTo(managed, order);
                    Expect.True(native.SequenceEqual(managed), "the library and the view give the same bytes");
                }
                // The row of y = -4 is the 16th from the south.
                Expect.Items("0 128 255", new[] { -20, 10, 20 }.Select(x => native[15 * 48 + 24 + x]));
                Expect.Items("Unexplored Explored Observed", new[] { -20, 10, 20 }.Select(x => fog.GetVisibility(x, -4)));
                Expect.Refused("bad_argument", "48 by 24 cells do not fit into 5 bytes", () => game.CopyFog("blue", area, new byte[5], RowOrder.SouthFirst));
            }
        }

        public static void HandlersMayCommandOrThrowWithoutLosingTheOrder()
        {
            using (var game = Fixture.Start())
            {
                var red = game.IntelligenceOf("red");
                var seqs = new List<long>();
                red.Received += it => seqs.Add(it.Seq);
                red.ArmySpotted += _ => game.Send("red", Fixture.Stroll());
                red.ArmyIdentified += _ => throw new InvalidOperationException();
                game.Send("blue", Fixture.Raid());
                Expect.Throws<InvalidOperationException>(() => red.ObserveUntil(900000));
                red.ObserveUntil(900000);
                var last = game.Send("red", Requests.GetView()).LastSeq;
                Expect.True(last > 3, "the handler's march made an event");
                Expect.Items(string.Join(" ", Enumerable.Range(1, (int)last)), seqs);
            }
        }

        public static void MistakesAreNamedAndChangeNothing()
        {
            Expect.Refused("bad_request", "did you mean \"world\"", () => WarfogGame.Start("{\"players\": [], \"wrold\": {}}"));
            Expect.Refused("bad_save", "damaged", () => WarfogGame.Load("{"));
            Expect.Throws<ArgumentNullException>(() => WarfogGame.Start(null));
            var game = Fixture.Start();
            var red = game.IntelligenceOf("red");
            game.AdvanceTo(5);
            var hash = game.Hash();
            Expect.Refused("not_enough_troops", "", () => game.Send("blue", Fixture.Raid().With("hero", true)));
            Expect.Refused("forbidden", "game.save", () => game.Send("red", Requests.Query("game.save")));
            Expect.Refused("not_found", "green", () => game.IntelligenceOf("green"));
            Expect.Refused("bad_request", "level", () => red.ObservationLevel = 4);
            Expect.Refused("invalid_target", "resource", () => red.ReconDurationMs(SiteKind.Resource, 2));
            Expect.Refused("unknown_request", "host-map", () => red.CompleteRecon("scouts", "tver", 2, new Snapshot()));
            Expect.Equal(5L, Expect.Refused("time_in_past", "", () => game.AdvanceTo(4)).Details["time_ms"].AsInt64());
            Expect.Throws<ArgumentException>(() => game.IntelligenceOf("red\0dish"));
            Expect.Throws<ArgumentException>(() => game.Send("\ud83c", Requests.GetClock()));
            Expect.Equal(hash, game.Hash());
            game.Dispose();
            game.Dispose();
            Expect.Throws<ObjectDisposedException>(() => red.ObserveUntil(9));
        }
    }
}
