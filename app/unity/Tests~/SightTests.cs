using System;
using System.Collections.Generic;
using System.Linq;

namespace Warfog.Tests
{
    internal static class SightTests
    {
        public static void AFogMapListsWhatChangesAndIsSaved()
        {
            var sources = new FogSource[9];
            var changed = new List<ChangedCell>();
            byte[] save;
            using (var fog = new FogMap(new Area(0, 0, 15, 15)))
            {
                fog.SetBlocks(new Area(3, 0, 3, 15), 1);
                sources[0] = new FogSource(new MapPoint(1500, 500), 3000);
                fog.Update(-1, sources, 1);
                fog.GetChangedCells(-1, changed);
                Expect.Equal(13, changed.Count);
                sources[0] = new FogSource(new MapPoint(1500, 500), 3000, 1);
                fog.Update(-1, sources, 1);
                fog.GetChangedCells(-1, changed);
                Expect.Items("4,0:Observed", changed.Select(cell => $"{cell.X},{cell.Y}:{cell.Visibility}"));
                Expect.Throws<ArgumentOutOfRangeException>(() => fog.Update(0, sources, 10));
                Expect.Refused("bad_request", "area: ", () => fog.SetBlocks(new Area(0, 0, 16, 0), 1));
                save = fog.Save();
            }
            using (var fog = FogMap.Load(save))
            {
                fog.Update(-1, sources, 0);
                Expect.Equal(Visibility.Explored, fog.GetVisibility(-1, 4, 0));
                var pixels = new byte[3];
                fog.CopyBytes(-1, new Area(0, 2, 0, 4), pixels, RowOrder.SouthFirst);
                Expect.Items("0 0 128", pixels);
                Expect.Equal(16, fog.Area.Width);
            }
            Expect.Refused("bad_request", "saved fog: ", () => FogMap.Load(new byte[0]));
        }

        public static void SightCrossesTheSeamOfHexes()
        {
            var east = new MapPoint(8000, 1500);
            var map = new HostMap(8, 8) { Grid = CellShape.HexRows, Wrap = Wrap.X, Sites = { new HostSite("buoy", SiteKind.Camp, east, "red") { Sight = 1000 } } };
            using (var game = WarfogGame.Start(map, new[] { "red" }, "7", null))
            using (var fog = new FogMap(new Area(-8, -8, 7, 7), CellShape.HexRows, Wrap.X))
            {
                fog.Update(0, new[] { new FogSource(east, 1000) }, 1);
                Expect.Equal(Visibility.Observed, fog.GetVisibility(0, -8, 2));
                Expect.Equal(Visibility.Observed, game.IntelligenceOf("red").GetVisibility(new MapPoint(-7500, 2500)));
            }
        }

        public static void SensorsTerrainAndMemoryReachTheHostsMap()
        {
            MapPoint home = new MapPoint(500, 500), away = new MapPoint(2500, 500);
            var submarine = new HostMarch("u-1", "blue", 1, new Waypoint(home, 0)) { Stealth = 1 };
            var map = new HostMap(8, 8)
            {
                Sites = { new HostSite("buoy", SiteKind.Camp, home, "red") { Sight = 2000 }, new HostSite("tver", SiteKind.Castle, away, "blue") },
                Marches = { submarine },
            };
            var rules = Json.Parse("{\"intelligence\": {\"site_knowledge\": \"remembered\", \"terrain_blocks_sight\": true}}");
            using (var game = WarfogGame.Start(map, new[] { "red" }, "7", rules))
            {
                var red = game.IntelligenceOf("red");
                var vanished = false;
                red.ArmyLostContact += lost => vanished = lost.Vanished;
                game.ObserveNow();
                Expect.Equal(0, red.Contacts.Count);
                game.UpdateMap(new HostMapUpdate
                {
                    Sites = { new HostSite("buoy", SiteKind.Camp, home, "red") { Sight = 2000, Detect = 1 } },
                    Terrain = { new TerrainChange(new Area(1, 0, 1, 0), "forest") },
                });
                game.ObserveNow();
                Expect.Equal(1, red.Contacts.Count);
                var tver = game.Send("red", Requests.GetSites()).Last();
                Expect.Equal("Memory 0", $"{tver.Source} {tver.SeenMs}");
                submarine.Stealth = 2;
                game.UpdateMap(new HostMapUpdate { Marches = { submarine } });
                game.ObserveNow();
                Expect.True(vanished, "it has dived");
            }
        }
    }
}
