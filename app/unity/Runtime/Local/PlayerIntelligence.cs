using System.Collections.Generic;
using System.Linq;

namespace Warfog
{
    internal sealed class PlayerIntelligence : PlayerEvents, IIntelligence
    {
        private readonly WarfogGame game;
        private readonly string player;

        public PlayerIntelligence(WarfogGame game, string player)
        {
            this.game = game;
            this.player = player;
        }

        public int ObservationLevel
        {
            get => game.Send(player, Requests.GetObservationLevel());
            set => game.Send(
                WarfogGame.Host,
                Requests.Command("intelligence.set_observation_level", Json.Object().With("player", player).With("level", value)));
        }

        public IReadOnlyList<Contact> Contacts => game.Send(player, Requests.GetContacts());

        public IReadOnlyList<Report> Reports => game.Send(player, Requests.GetReports());

        public Visibility GetVisibility(MapPoint at) => game.Send(player, Requests.GetVisibility(at));

        public void ObserveUntil(long timeMs) => game.AdvanceTo(timeMs);

        public long ReconDurationMs(SiteKind? siteKind, int level) => game.Send(player, Requests.GetReconDuration(siteKind, level));

        public Report CompleteRecon(string march, string target, int level, Snapshot snapshot)
        {
            var watch = Json.Object()
                .With("player", player).With("march", march).With("target", target).With("level", level).With("snapshot", snapshot?.ToJson() ?? Json.Null);
            game.Answer(WarfogGame.Host, Requests.Command("host-map.complete_recon", watch));
            // Read before any handler can change the game.
            var report = Reports.FirstOrDefault(kept => kept.Id == "recon_" + march);
            game.RaiseEvents();
            return report;
        }

        public bool TryGetLatestReport(string target, out Report report)
        {
            report = Reports.LastOrDefault(kept => kept.Target == target);
            return report != null;
        }
    }
}
