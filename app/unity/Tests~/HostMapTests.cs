using System.Collections.Generic;
using System.Linq;

namespace Warfog.Tests
{
    internal static class HostMapTests
    {
        private static readonly MapPoint Kiev = new MapPoint(500, -3500), Tver = new MapPoint(20500, -3500);

        private static WarfogGame Start(params HostMarch[] marches)
        {
            var map = new HostMap(24, 12) { Sites = { new HostSite("kiev", SiteKind.Settlement, Kiev, "red") } };
            foreach (var march in marches) map.Marches.Add(march);
            return WarfogGame.Start(map, new[] { "red" }, "7", Json.Parse("{\"intelligence\": {\"identify_percent\": 100}}"));
        }

        private static HostMarch Raid(string id, long startsMs) =>
            new HostMarch(id, "blue", 50, new Waypoint(Tver, startsMs), new Waypoint(Kiev, startsMs + 600000), new Waypoint(Tver, startsMs + 1200000))
            {
                LeavesMs = startsMs + 1200000,
            };

        public static void AFedMarchIsSeenExactlyAsWorldsOwn()
        {
            using (var whole = Fixture.Start())
            using (var alone = Start(Raid(whole.Send("blue", Fixture.Raid()).March, 0)))
            {
                var sightings = 0;
                for (var time = 0; time < 1500000; time += 7000)
                {
                    whole.AdvanceTo(time);
                    alone.AdvanceTo(time);
                    var contacts = Requests.Query("intelligence.contacts");
                    Expect.Equal(whole.Send("red", contacts).ToString(), alone.Send("red", contacts).ToString());
                    sightings += alone.IntelligenceOf("red").Contacts.Count;
                }
                Expect.True(sightings > 100, "the army was seen");
            }
        }

        public static void CatchingUpAndReloadingGiveWhatLivePlayGives()
        {
            var raids = Enumerable.Range(0, 400).Select(index => Raid($"raid{index}", index * 3001)).ToArray();
            var stepped = Start(raids);
            using (var leaping = Start(raids))
            {
                List<string> live = new List<string>(), late = new List<string>();
                for (var time = 100000; time <= 2500000; time += 100000)
                {
                    stepped.IntelligenceOf("red").Received += it => live.Add(it.Json.ToString());
                    stepped.AdvanceTo(time);
                    using (var saved = stepped) stepped = WarfogGame.Load(saved.Save());
                }
                leaping.IntelligenceOf("red").Received += it => late.Add(it.Json.ToString());
                leaping.AdvanceTo(2500000);
                // More than the 1000 that an inbox keeps.
                Expect.Equal(1200, late.Count);
                Expect.True(live.SequenceEqual(late), "the events are the same");
                Expect.Equal(stepped.Hash(), leaping.Hash());
                Expect.True(!leaping.Save().Contains("\"way\""), "marches that have left are not saved");
            }
            stepped.Dispose();
        }

        public static void UpdatesAndLevelsCountFromTheNextSample()
        {
            using (var game = Start(Raid("raid", 0)))
            {
                var red = game.IntelligenceOf("red");
                var edge = new MapPoint(500, 2500);
                var log = Fixture.Log(red);
                red.ObservationLevel = 2;
                game.UpdateMap(new HostMapUpdate { Sites = { new HostSite("post", SiteKind.Tower, Tver, "red") } });
                Expect.Equal((2, Visibility.Unexplored, 0), (red.ObservationLevel, red.GetVisibility(edge), log.Count));
                red.ObserveUntil(10000);
                Expect.Equal(Visibility.Observed, red.GetVisibility(edge));
                var hero = new HostMarch("hero", "red", 1, new Waypoint(new MapPoint(-20500, 500), 0)) { Hero = true };
                game.UpdateMap(new HostMapUpdate { RemoveMarches = { "raid" }, Marches = { hero }, Sites = { new HostSite("kiev", SiteKind.Settlement, Kiev, "blue") } });
                red.ObserveUntil(20000);
                Expect.Items("Explored Observed", new[] { edge, new MapPoint(-17500, 500) }.Select(red.GetVisibility));
                game.UpdateMap(new HostMapUpdate { RemoveSites = { "post" } });
                red.ObserveUntil(3 * 86400000);
                Expect.Equal(Visibility.Explored, red.GetVisibility(Tver));
                Expect.Items("spotted@10 is:blue lost@20 blind:86410", log);
            }
        }

        public static void TheHostsTerrainBlocksSightAfterAReload()
        {
            var map = new HostMap(3, 1) { Terrain = { "......", "..^..." }, Sites = { new HostSite("post", SiteKind.Tower, new MapPoint(-2500, 500), "red") } };
            using (var first = WarfogGame.Start(map, new[] { "red" }, "7", Json.Parse("{\"intelligence\": {\"terrain_blocks_sight\": true}}")))
            using (var game = WarfogGame.Load(first.Save()))
            {
                Expect.Equal("...###", game.Send("red", Requests.Query("intelligence.fog"))["rows"].AsArray()[1].AsString());
            }
        }

        public static void OwnScoutsFileOneReportEach()
        {
            using (var game = Start())
            {
                var red = game.IntelligenceOf("red");
                var log = Fixture.Log(red);
                var tver = new Snapshot { Troops = { ["archer"] = 80 }, Hero = true, Walls = 2, DefencePercent = 70, Resources = { ["gold"] = 300 } };
                red.ObserveUntil(red.ReconDurationMs(null, 2));
                var plain = red.CompleteRecon("first", "tver", 2, tver);
                Expect.Equal(("recon_first", 300000L, 80L, true), (plain.Id, plain.TimeMs, plain.Garrison.Soldiers, plain.Garrison.Hero));
                Expect.True(plain.Resources == null && plain.DefencePercent == null, "level 2 hides stores and defence");
                Expect.Equal(2, red.CompleteRecon("first", "tver", 3, tver).Level);
                Expect.Equal(70, red.CompleteRecon("second", "tver", 3, tver).DefencePercent);
                Expect.Equal(null, red.CompleteRecon("third", "tver", 3, null));
                Expect.True(red.TryGetLatestReport("tver", out var latest) && latest.Resources["gold"].Contains(300), "the latest is of level 3");
                Expect.Items("report:tver:2 report:tver:3 failed:tver", log);
                Expect.Refused("bad_request", "level: expected 2 or 3", () => red.CompleteRecon("fourth", "tver", 1, tver));
                Expect.Refused("bad_request", "snapshot.walls", () => red.CompleteRecon("fourth", "tver", 2, new Snapshot { Walls = 4 }));
                Expect.Equal(2, red.Reports.Count);
            }
        }

        public static void AFaultyUpdateIsNamedAndNoneOfItIsApplied()
        {
            using (var game = Start())
            {
                var hash = game.Hash();
                var faults = new Dictionary<string, HostMarch>
                {
                    ["marches[1].way[0].at: [24000, 0] is off the map"] = new HostMarch("a", "blue", 1, new Waypoint(new MapPoint(24000, 0), 0)),
                    ["marches[1].way[1].time_ms"] = new HostMarch("a", "blue", 1, new Waypoint(Kiev, 9), new Waypoint(Tver, 8)),
                    ["marches[1].way: a march has at least one"] = new HostMarch("a", "blue", 1),
                    ["marches[1].soldiers"] = new HostMarch("a", "blue", 0, new Waypoint(Kiev, 0)),
                    ["marches[1].id: \"raid\" is listed twice"] = Raid("raid", 5),
                    ["marches[1]: "] = null,
                };
                foreach (var fault in faults)
                {
                    var update = new HostMapUpdate { RemoveSites = { "kiev" }, Marches = { Raid("raid", 0), fault.Value } };
                    Expect.Refused("bad_request", fault.Key, () => game.UpdateMap(update));
                }
                Expect.Equal(hash, game.Hash());
                var save = game.Save().Replace("\"half_width\":24", "\"half_width\":0");
                Expect.Refused("bad_save", "host-map.state.half_width", () => WarfogGame.Load(save));
            }
            Expect.Refused("bad_request", "host-map.terrain: expected 2 rows", () => WarfogGame.Start(new HostMap(1, 1) { Terrain = { ".." } }, new[] { "red" }, ""));
        }
    }
}
