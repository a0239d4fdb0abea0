using System;

namespace Warfog
{
    /// <summary>The events of one player, from a game in this process or from a server.</summary>
    public interface IPlayerEvents
    {
        /// <summary>Every event, of any module, ahead of its typed one.</summary>
        event Action<GameEvent> Received;

        /// <summary>A foreign army has come into sight.</summary>
        event Action<ArmySpotted> ArmySpotted;

        /// <summary>The owner of an army in sight has been made out.</summary>
        event Action<ArmyIdentified> ArmyIdentified;

        /// <summary>An army is no longer in sight.</summary>
        event Action<ArmyLostContact> ArmyLostContact;

        /// <summary>An absence was too long to catch up on in full.</summary>
        event Action<ObservationSkipped> ObservationSkipped;

        /// <summary>Scouts have been sent by <see cref="Requests.StartRecon"/>.</summary>
        event Action<ReconStarted> ReconStarted;

        /// <summary>A watch has ended with a report.</summary>
        event Action<ReconCompleted> ReconCompleted;

        /// <summary>A watch has ended without one.</summary>
        event Action<ReconFailed> ReconFailed;
    }

    internal class PlayerEvents : IPlayerEvents
    {
        public event Action<GameEvent> Received;
        public event Action<ArmySpotted> ArmySpotted;
        public event Action<ArmyIdentified> ArmyIdentified;
        public event Action<ArmyLostContact> ArmyLostContact;
        public event Action<ObservationSkipped> ObservationSkipped;
        public event Action<ReconStarted> ReconStarted;
        public event Action<ReconCompleted> ReconCompleted;
        public event Action<ReconFailed> ReconFailed;

        public void Raise(GameEvent raised)
        {
            Received?.Invoke(raised);
            switch (raised.Kind)
            {
                case "intelligence.army_spotted": ArmySpotted?.Invoke(new ArmySpotted(raised.Json)); break;
                case "intelligence.army_identified": ArmyIdentified?.Invoke(new ArmyIdentified(raised.Json)); break;
                case "intelligence.army_lost_contact": ArmyLostContact?.Invoke(new ArmyLostContact(raised.Json)); break;
                case "intelligence.observation_skipped": ObservationSkipped?.Invoke(new ObservationSkipped(raised.Json)); break;
                case "intelligence.recon_started": ReconStarted?.Invoke(new ReconStarted(raised.Json)); break;
                case "intelligence.recon_completed": ReconCompleted?.Invoke(new ReconCompleted(raised.Json)); break;
                case "intelligence.recon_failed": ReconFailed?.Invoke(new ReconFailed(raised.Json)); break;
            }
        }
    }
}
