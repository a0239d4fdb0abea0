using System;
using System.Collections.Generic;
using System.Linq;

namespace Warfog
{
    /// <summary>
    /// A game in this process, with all of its secrets. Use it from one thread at a time. A refusal is thrown as a
    /// <see cref="WarfogException"/>, and changes nothing. Events are raised before the call that caused them returns.
    /// </summary>
    public sealed class WarfogGame : IDisposable
    {
        /// <summary>The sender who may do and see everything.</summary>
        public const string Host = "host";

        private readonly GameHandle handle;
        private readonly Dictionary<string, PlayerIntelligence> followed = new Dictionary<string, PlayerIntelligence>();
        private readonly Queue<Json> unraised = new Queue<Json>();
        private bool raising;

        private WarfogGame(IntPtr game) => handle = new GameHandle(game);

        /// <summary>All cells of the map.</summary>
        public Area MapArea
        {
            get
            {
                var corners = new int[4];
                Interop.Check(NativeMethods.MapArea(Handle, corners));
                return new Area(corners[0], corners[1], corners[2], corners[3]);
            }
        }

        private GameHandle Handle => handle.IsClosed ? throw new ObjectDisposedException(nameof(WarfogGame)) : handle;

        /// <summary>Starts a game from a scenario in JSON, without playing its script.</summary>
        public static WarfogGame Start(string scenario)
        {
            Interop.Check(NativeMethods.Start(Interop.Encode(scenario, nameof(scenario)), out var game));
            return new WarfogGame(game);
        }

        /// <summary>Starts Intelligence alone, over the map of a game that has its own world.</summary>
        /// <param name="map">The map as it is at time 0.</param>
        /// <param name="players">Those who have fog. Other owners need not be listed.</param>
        /// <param name="seed">The secret that keys every roll.</param>
        /// <param name="rules">As in a scenario: settings under "intelligence" and "game".</param>
        public static WarfogGame Start(HostMap map, IEnumerable<string> players, string seed, Json rules = null)
        {
            if (map == null) throw new ArgumentNullException(nameof(map));
            if (players == null) throw new ArgumentNullException(nameof(players));
            return Start(Json.Object()
                .With("seed", seed ?? throw new ArgumentNullException(nameof(seed)))
                .With("modules", Json.Array("host-map", "intelligence"))
                .With("players", Json.Array(players.Select(id => Json.Object().With("id", id))))
                .With("rules", rules)
                .With("host-map", map.ToJson()).ToString());
        }

        /// <summary>Resumes a saved game.</summary>
        public static WarfogGame Load(string save)
        {
            Interop.Check(NativeMethods.Load(Interop.Encode(save, nameof(save)), out var game));
            return new WarfogGame(game);
        }

        /// <summary>The whole game as text for <see cref="Load"/>.</summary>
        public string Save() => Interop.Take(NativeMethods.Save(Handle, out var save), save);

        /// <summary>Sends a request as a player or as <see cref="Host"/>, and gives its reply.</summary>
        public T Send<T>(string sender, Request<T> request)
        {
            if (sender == null) throw new ArgumentNullException(nameof(sender));
            if (request == null) throw new ArgumentNullException(nameof(request));
            var reply = request.Read(Answer(sender, request));
            if (request.IsCommand) RaiseEvents();
            return reply;
        }

        /// <summary>Sends a generated request as a player or as <see cref="Host"/>, and gives its reply.</summary>
        public T Send<T>(string sender, IRequest<T> request) => Send(sender, request?.ToRequest());

        /// <summary>Moves the clock forward to a time.</summary>
        public void AdvanceTo(long timeMs)
        {
            if (timeMs < 0) throw new ArgumentOutOfRangeException(nameof(timeMs), timeMs, "time begins at 0");
            Interop.Check(NativeMethods.AdvanceTo(Handle, (ulong)timeMs));
            RaiseEvents();
        }

        /// <summary>Changes a <see cref="HostMap"/> from the present on.</summary>
        public void UpdateMap(HostMapUpdate update) =>
            Send(Host, Requests.Command("host-map.update", (update ?? throw new ArgumentNullException(nameof(update))).ToJson()));

        /// <summary>Takes a sample at the present, so that what has just moved sees and is seen at once.</summary>
        public void ObserveNow() => Send(Host, Requests.Command("intelligence.observe_now"));

        /// <summary>What one player knows, and its events from the first call on.</summary>
        public IIntelligence IntelligenceOf(string player)
        {
            var id = Interop.Encode(player, nameof(player));
            Interop.Check(NativeMethods.Follow(Handle, id));
            if (!followed.TryGetValue(player, out var intelligence)) followed[player] = intelligence = new PlayerIntelligence(this, player);
            return intelligence;
        }

        /// <summary>Writes a byte for each cell of an area, for a texture: 0 unexplored, 128 explored, 255 observed.</summary>
        public void CopyFog(string player, Area area, byte[] buffer, RowOrder order)
        {
            var corners = Interop.Corners(area);
            if (buffer == null) throw new ArgumentNullException(nameof(buffer));
            var id = Interop.Encode(player, nameof(player));
            Interop.Check(NativeMethods.CopyFog(Handle, id, corners, Interop.Flags(order), buffer, (UIntPtr)buffer.Length));
        }

        /// <summary>Frees the game.</summary>
        public void Dispose() => handle.Dispose();

        internal Json Answer<T>(string sender, Request<T> request)
        {
            var text = Interop.Encode(request.Body.With("as", sender).ToString(), nameof(request));
            return Json.Parse(Interop.Take(NativeMethods.Request(Handle, text, out var reply), reply))["ok"];
        }

        // A handler may send commands, whose events queue up behind those not yet raised. If one throws, the rest
        // wait for the next command.
        internal void RaiseEvents()
        {
            if (followed.Count == 0) return;
            var taken = Json.Parse(Interop.Take(NativeMethods.TakeEvents(Handle, out var events), events));
            foreach (var delivery in taken.AsArray()) unraised.Enqueue(delivery);
            if (raising) return;
            raising = true;
            try
            {
                while (unraised.Count > 0 && !handle.IsClosed)
                {
                    var delivery = unraised.Dequeue();
                    followed[delivery["reader"].AsString()].Raise(new GameEvent(delivery["event"]));
                }
            }
            finally
            {
                raising = false;
            }
        }
    }
}
