using System.Threading;
using System.Threading.Tasks;

namespace Warfog
{
    /// <summary>The area that a client watches, and the document that the server's patches keep current.</summary>
    internal sealed class ViewWatch
    {
        private const string RequestId = "watch";

        private readonly Backoff backoff = new Backoff();
        private TaskCompletionSource<bool> moved = NewSignal();
        private volatile string wanted;

        // Only the feed's task uses the rest.
        private string sent;
        private bool awaitsReply;
        private Task pause = Task.CompletedTask;
        private Json document = Json.Null;

        /// <summary>Ends when <see cref="NextRequest"/> may have something new. Read it before calling that.</summary>
        public Task Changed => pause.IsCompleted ? Volatile.Read(ref moved).Task : pause;

        /// <summary>Sets the value of the "watch" request, from any thread.</summary>
        public void Set(Json watched)
        {
            wanted = Json.Object().With("watch", watched).With("request_id", RequestId).ToString();
            Interlocked.Exchange(ref moved, NewSignal()).SetResult(true);
        }

        /// <summary>A new connection watches nothing yet.</summary>
        public void Reset()
        {
            sent = null;
            awaitsReply = false;
        }

        /// <summary>The text to send, if any. One is under way at a time, so a camera that pans sends few.</summary>
        public string NextRequest()
        {
            var request = wanted;
            if (awaitsReply || !pause.IsCompleted || request == sent) return null;
            awaitsReply = true;
            return sent = request;
        }

        /// <summary>Takes any message of the server's, and gives the view if it has changed.</summary>
        /// <exception cref="WarfogException">If the area is refused.</exception>
        public GameView Read(Json message)
        {
            if (message["request_id"].AsString() == RequestId) ReadReply(message["error"]);
            if (message["changes"].IsNull) return null;
            document = JsonPatch.Apply(document, message["changes"]["patch"]);
            return new GameView(document);
        }

        private static TaskCompletionSource<bool> NewSignal() => new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);

        private void ReadReply(Json error)
        {
            awaitsReply = false;
            if (error.IsNull)
            {
                backoff.Reset();
                return;
            }
            var refusal = WarfogException.Read(error);
            sent = null;
            if (Backoff.Passes(refusal))
            {
                pause = Task.Delay(backoff.Next(refusal));
                return;
            }
            wanted = null;
            throw refusal;
        }
    }

    /// <summary>A pushed view on its way to the game. It is emptied when a newer one comes.</summary>
    internal sealed class PushedView
    {
        private GameView view;

        public PushedView(GameView view) => this.view = view;

        public GameView Take() => Interlocked.Exchange(ref view, null);
    }
}
