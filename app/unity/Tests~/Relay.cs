using System;
using System.Collections.Concurrent;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Warfog.Tests
{
    /// <summary>A network that fails on request.</summary>
    internal sealed class Relay : IDisposable
    {
        private readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
        private readonly ConcurrentQueue<Socket> sockets = new ConcurrentQueue<Socket>();
        private volatile int era;

        public Relay()
        {
            listener.Start();
            Spawn(() =>
            {
                while (true) Join(listener.AcceptSocket());
            });
        }

        public Uri Address => new Uri($"http://{listener.LocalEndpoint}");

        /// <summary>While it is null, new connections are closed at once.</summary>
        public int? ServerPort { get; set; }

        /// <summary>Each takes the place of one of the server's replies, and then the connection is closed.</summary>
        public ConcurrentQueue<string> Substitutes { get; } = new ConcurrentQueue<string>();

        /// <summary>The replies that were replaced.</summary>
        public ConcurrentQueue<string> Swallowed { get; } = new ConcurrentQueue<string>();

        public int Connections => sockets.Count / 2;

        /// <summary>Closes every open connection.</summary>
        public void Cut()
        {
            foreach (var socket in sockets) socket.Close();
        }

        /// <summary>Leaves every open connection open, and lets nothing more through it.</summary>
        public void Silence() => era++;

        public void Dispose()
        {
            listener.Stop();
            Cut();
        }

        private static void Spawn(Action work, params Socket[] held) => new Thread(() =>
        {
            try
            {
                work();
            }
            catch (Exception lost) when (lost is SocketException || lost is InvalidOperationException)
            {
            }
            foreach (var socket in held) socket.Close();
        }) { IsBackground = true }.Start();

        private void Join(Socket client)
        {
            var port = ServerPort;
            var server = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            var born = era;
            sockets.Enqueue(client);
            sockets.Enqueue(server);
            Spawn(() =>
            {
                if (port == null) return;
                server.Connect(IPAddress.Loopback, port.Value);
                Spawn(() => Pump(client, server, born, false), client, server);
                Pump(server, client, born, true);
            }, client, server);
        }

        private void Pump(Socket from, Socket to, int born, bool replies)
        {
            var buffer = new byte[65536];
            for (int count; (count = from.Receive(buffer)) > 0;)
            {
                if (replies && Substitutes.TryDequeue(out var substitute))
                {
                    Swallowed.Enqueue(Encoding.UTF8.GetString(buffer, 0, count));
                    to.Send(Encoding.UTF8.GetBytes(substitute));
                    return;
                }
                if (born == era) to.Send(buffer, count, SocketFlags.None);
            }
        }
    }
}
