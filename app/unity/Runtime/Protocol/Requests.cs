using System;
using System.Collections.Generic;

namespace Warfog
{
    /// <summary>Makes requests. Where an area may be null, that is the whole map.</summary>
    public static class Requests
    {
        /// <summary>Any command of the protocol.</summary>
        public static Request<Json> Command(string name, Json arguments = null) => Do(name, arguments, reply => reply);

        /// <summary>Any query of the protocol.</summary>
        public static Request<Json> Query(string name, Json arguments = null) => Get(name, arguments, reply => reply);

        /// <summary>The time, the turn, and who must act.</summary>
        public static Request<Clock> GetClock() => Get("game.clock", null, reply => new Clock(reply));

        /// <summary>All that the game shows the player.</summary>
        public static Request<GameView> GetView(Area area = null) => Get("game.view", In(area), reply => new GameView(reply));

        /// <summary>Sends troops from one of the player's sites to another site.</summary>
        public static Request<MarchPlan> StartMarch(Purpose purpose, string from, string to, IEnumerable<KeyValuePair<string, long>> troops) =>
            March(purpose, from, to, troops);

        /// <summary>Sends troops from one of the player's sites to a point.</summary>
        public static Request<MarchPlan> StartMarch(Purpose purpose, string from, MapPoint to, IEnumerable<KeyValuePair<string, long>> troops) =>
            March(purpose, from, to.ToJson(), troops);

        /// <summary>Turns a march back, and answers when it will be home.</summary>
        public static Request<MarchPlan> Recall(string march) =>
            Do("world.recall", Json.Object().With("march", march), reply => new MarchPlan(reply));

        /// <summary>The player's marches, oldest first.</summary>
        public static Request<IReadOnlyList<MarchView>> GetMarches() =>
            Get("world.marches", null, reply => reply.Each(item => new MarchView(item)));

        /// <summary>How well the player knows the cell under a point.</summary>
        public static Request<Visibility> GetVisibility(MapPoint at) =>
            Get("intelligence.visibility", Json.Object().With("at", at.ToJson()), reply => (Visibility)reply.IndexIn(Wire.Visibilities));

        /// <summary>The player's fog.</summary>
        public static Request<FogView> GetFog(Area area = null) => Get("intelligence.fog", In(area), reply => new FogView(reply));

        /// <summary>The foreign armies that the player sees or remembers.</summary>
        public static Request<IReadOnlyList<Contact>> GetContacts() =>
            Get("intelligence.contacts", null, reply => reply.Each(item => new Contact(item)));

        /// <summary>What the player knows of every site.</summary>
        public static Request<IReadOnlyList<KnownSite>> GetSites(Area area = null) =>
            Get("intelligence.sites", In(area), reply => reply.Each(item => new KnownSite(item)));

        /// <summary>How attacking a site, or gathering there, would go.</summary>
        public static Request<Forecast> GetForecast(string site, IEnumerable<KeyValuePair<string, long>> troops) =>
            Get("intelligence.forecast", Json.Object().With("site", site).With("troops", Wire.Counts(troops)), reply => new Forecast(reply));

        /// <summary>Sends scouts to watch a site or a visible contact, at level 2 or 3.</summary>
        public static Request<MarchPlan> StartRecon(string from, string target, int level, IEnumerable<KeyValuePair<string, long>> troops) =>
            Do(
                "intelligence.recon",
                Json.Object().With("from", from).With("target", target).With("level", level).With("troops", Wire.Counts(troops)),
                reply => new MarchPlan(reply));

        /// <summary>How many milliseconds scouts must watch a kind of site, or for null an army.</summary>
        public static Request<long> GetReconDuration(SiteKind? siteKind, int level) =>
            Get(
                "intelligence.recon_duration",
                Json.Object().With("site_kind", siteKind.HasValue ? Wire.SiteKinds.Name((int)siteKind.Value) : Json.Null).With("level", level),
                reply => reply.AsInt64());

        /// <summary>The player's reports, oldest first.</summary>
        public static Request<IReadOnlyList<Report>> GetReports() =>
            Get("intelligence.reports", null, reply => reply.Each(item => new Report(item)));

        /// <summary>The player's observation level, 0 to 3.</summary>
        public static Request<int> GetObservationLevel() => Get("intelligence.observation_level", null, reply => reply.AsInt32());

        private static Request<MarchPlan> March(Purpose purpose, string from, Json to, IEnumerable<KeyValuePair<string, long>> troops) =>
            Do(
                "world.march",
                Json.Object().With("purpose", Wire.Purposes.Name((int)purpose)).With("from", from).With("to", to).With("troops", Wire.Counts(troops)),
                reply => new MarchPlan(reply));

        private static Json In(Area area) => Json.Object().With("area", area?.ToJson());

        private static Request<T> Do<T>(string name, Json arguments, Func<Json, T> read) => new Request<T>(true, name, arguments, read);

        private static Request<T> Get<T>(string name, Json arguments, Func<Json, T> read) => new Request<T>(false, name, arguments, read);
    }
}
